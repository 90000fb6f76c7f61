// Lists the states that one action can lead to, with their exact chances, by enumerating every outcome of the dice.

import type { Game, GameTypes } from '../../game/game.js';
import { legalAction } from '../../game/step.js';
import { frozenCopy } from '../../json/copy.js';
import { createBranches } from '../../random/branches.js';
import { addFractions, type Fraction, toNumber } from '../../random/fraction.js';
import { forEachSuccessor, runnerOf } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';

/** One state that an action can lead to. `fraction` is exact and in lowest terms: `'1/18'`, or `'1/1'`. */
export interface Transition<T extends GameTypes = GameTypes> {
  readonly state: T['state'];
  readonly probability: number;
  readonly fraction: string;
}

/**
 * Lists every state that one legal action can lead to, with equal states merged. The fractions sum to exactly 1.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { transitions } from 'rollstep/analysis';
 * import { z } from 'zod';
 *
 * // The player has two rolls of a die in which to get a six.
 * const game = defineGame({
 *   id: 'six',
 *   version: 1,
 *   state: z.object({ face: z.int(), rolls: z.int() }),
 *   action: z.literal('roll'),
 *   setup: () => ({ face: 0, rolls: 0 }),
 *   actions: () => ['roll'],
 *   apply(state, _, { dice }) {
 *     state.face = dice.int(1, 6);
 *     state.rolls += 1;
 *   },
 *   outcome({ face, rolls }) {
 *     if (face === 6) return { result: 'won', scores: [1] };
 *     return rolls === 2 ? { result: 'lost', scores: [0] } : null;
 *   },
 * });
 * const next = transitions(game, { face: 0, rolls: 0 }, 'roll');
 * console.log(next.length, next[0].fraction); // 6 1/6
 * ```
 */
export function transitions<T extends GameTypes>(
  game: Game<T>,
  state: T['state'],
  action: T['action'],
): Transition<T>[] {
  const runner = runnerOf(game);
  const legal = legalAction(runner, state, action);

  const branches = createBranches();
  const states = new TreeSet(runner.createCodec());
  const fractions: Fraction[] = [];
  forEachSuccessor(runner, branches, state, legal, (next) => {
    const id = states.intern(next);
    fractions[id] = addFractions(fractions[id] ?? [0n, 1n], branches.fraction());
  });
  return fractions.map((fraction, id) => ({
    state: frozenCopy(states.get(id)),
    probability: toNumber(fraction),
    fraction: fraction.join('/'),
  }));
}
