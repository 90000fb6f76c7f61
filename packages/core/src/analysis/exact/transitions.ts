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

/** Every outcome of one legal action, with equal states merged. The fractions sum to exactly 1. */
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
