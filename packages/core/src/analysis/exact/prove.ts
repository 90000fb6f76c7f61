// Proves invariants by explicit-state model checking: a breadth-first search of every state that any actions and dice
// can reach. Breadth-first order makes the first counterexample a shortest one. A proof needs the reachable states to
// be finite.

import { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes, Playthrough } from '../../game/game.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { createBranches, isTooMany, LoopFollower } from '../../random/branches.js';
import type { Draw } from '../../random/call.js';
import type { Dice } from '../../random/dice.js';
import { withCapacity } from '../../runner/codec.js';
import { LAWS, lawOfScriptError } from '../../runner/laws.js';
import { checkedStartState, everyMove, type Runner, runnerOf, successor } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';
import { checkOptions, holds, namedFunctions, orNone } from '../../validation/options.js';
import { EXACT_OPTIONS, type ExactOptions, limitsOf, PROGRESS_EVERY } from './options.js';
import { CAP_REROLLS, loopWarning, withShortfall } from './warnings.js';

type Invariant<T extends GameTypes = GameTypes> = (state: T['state'], config: T['config']) => boolean;

/** The options of `prove`: those of every exact tool, and more invariants. */
export interface ProveOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** Named invariants to check in addition to the game's own. There are none by default. */
  readonly invariants?: Readonly<Record<string, Invariant<T>>> | undefined;
}

/** Whether the invariants held, whether every state was visited, and any counterexample. */
export interface Proof<T extends GameTypes = GameTypes> {
  /** Whether every visited state kept the invariants. That is a proof only if `complete` is true as well. */
  readonly holds: boolean;
  /** Whether every reachable state was visited. */
  readonly complete: boolean;
  /** How many unfinished states were explored. */
  readonly states: number;
  /**
   * A shortest game that breaks an invariant, which `law` names. With the option `from`, its steps start in that state.
   */
  readonly counterexample?: Playthrough<T> & { readonly law: string };
}

/**
 * Checks the invariants in every reachable state, breadth first. A dead end or a rule that throws also fails the proof.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { prove } from 'rollstep/analysis';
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
 * const { holds, complete } = prove(game, { invariants: { 'at most two rolls': ({ rolls }) => rolls <= 2 } });
 * console.log(holds, complete); // true true
 * ```
 */
export function prove<T extends GameTypes>(game: Game<T>, options: NoInfer<ProveOptions<T>> = {}): Proof<T> {
  const runner = runnerOf(game);
  checkOptions('prove', options, { ...EXACT_OPTIONS, invariants: orNone(namedFunctions) }, arguments[2]);
  const { maxStates, maxBytes } = limitsOf(options);
  const invariants = [runner.invariants, options.invariants].flatMap((some) => Object.entries(some ?? {})) as [
    string,
    Invariant,
  ][];
  const from = checkedStartState(runner, options.from);
  const branches = createBranches();
  const loops = new LoopFollower(branches);
  const ignore = (): void => undefined;
  const seen = new TreeSet(runner.createCodec());
  let parents = new Int32Array(256);
  let [current, states] = [-1, 0];
  // An error that escapes while a state is being checked is the caller's mistake, so it is thrown and not reported as a
  // counterexample.
  let isChecking = false;
  let broken: { law: string; at: number; step?: Step } | undefined;

  function visit(state: unknown): void {
    const known = seen.size;
    if (broken || seen.intern(state) < known) return;
    parents = withCapacity(parents, known + 1);
    parents[known] = current;
    isChecking = true;
    const law = brokenLaw(runner, invariants, () => seen.get(known));
    isChecking = false;
    if (law !== undefined) broken = { law, at: known };
  }

  function explore(state: unknown): void {
    for (const [seat, action] of everyMove(runner, state)) {
      try {
        loops.forEach(() => successor(runner, state, action, branches.dice, seat), visit, ignore);
      } catch (thrown) {
        if (isChecking || isTooMany(thrown)) throw thrown;
        broken ??= {
          law: lawOfScriptError(thrown) ?? LAWS.noThrow,
          at: current,
          step: stepOf(runner, seat, action, branches.draws()),
        };
      }
      if (broken) return;
    }
  }

  function incompleteProof(isOverBudget: boolean): Proof<T> {
    const warnings = loops.mostLeft > 0 ? [loopWarning(runner, loops, CAP_REROLLS)] : [];
    return withShortfall({ holds: true, complete: false, states }, { isOverBudget, loops: warnings });
  }

  loops.forEach(() => runner.copy.run(runner.start(branches.dice, undefined, from)), visit, ignore);
  // The loop's condition does change, because `visit` sets `broken`.
  // oxlint-disable-next-line no-unmodified-loop-condition
  while (!broken && ++current < seen.size) {
    const state = seen.get(current);
    if (runner.outcome(state)) continue;
    const stopped = states % PROGRESS_EVERY === 0 && states > 0 && options.onProgress?.({ states }) === false;
    if (stopped || states === maxStates || seen.bytes >= maxBytes) return incompleteProof(!stopped);
    states++;
    explore(state);
  }
  if (!broken) return loops.mostLeft === 0 ? { holds: true, complete: true, states } : incompleteProof(false);

  const path: unknown[] = [];
  for (let id = broken.at; id !== -1; id = parents[id]!) path.push(seen.get(id));
  const { setup, steps } = retrace(runner, from, path.reverse());
  const counterexample = {
    law: broken.law,
    config: game.config,
    setup,
    steps: broken.step ? [...steps, broken.step] : steps,
  };
  return { holds: false, complete: false, states, counterexample };
}

/**
 * Returns the name of the first law or invariant that a state breaks. Each invariant gets its own copy of the state, so
 * that one which changes the state cannot hide a fault from the next.
 */
function brokenLaw(
  runner: Runner,
  invariants: readonly [string, Invariant][],
  copyState: () => unknown,
): string | undefined {
  const state = copyState();
  const outcome = attempt(() => runner.outcome(state));
  if (outcome === undefined) return LAWS.scores;
  for (const [name, invariant] of invariants)
    if (
      !holds(
        name,
        attempt(() => invariant(copyState(), runner.config)),
      )
    )
      return name;
  if (outcome) return undefined;
  const actors = attempt(() => runner.actors(state));
  if (!actors) return LAWS.actor;
  if (!actors.every((seat) => attempt(() => runner.actions(state, seat).length))) return LAWS.hasAction;
  return runner.namesSeats && !attempt(() => everyMove(runner, state)) ? LAWS.noThrow : undefined;
}

/** Returns what a rule returns, or undefined if the rule throws. */
function attempt<Value>(rule: () => Value): Value | undefined {
  try {
    return rule();
  } catch {
    return undefined;
  }
}

export type Step = Playthrough['steps'][number];

/** Makes a step of a playthrough. The step names its seat only in a game that needs seats to be named. */
export function stepOf({ namesSeats }: Runner, seat: number, action: unknown, draws: Draw[]): Step {
  return { ...(namesSeats && { seat }), action: frozenCopy(action), draws };
}

/**
 * Finds the actions and draws that lead along a path of states. Finding them again is cheaper than storing them for
 * every state.
 */
function retrace(runner: Runner, from: unknown, path: readonly unknown[]): Pick<Playthrough, 'setup' | 'steps'> {
  function drawsTo(goal: unknown, run: (dice: Dice) => unknown): Draw[] | undefined {
    const branches = createBranches();
    let draws: Draw[] | undefined;
    const visit = (state: unknown): unknown => (draws ??= equal(state, goal) ? branches.draws() : undefined);
    try {
      new LoopFollower(branches).forEach(
        () => run(branches.dice),
        visit,
        () => undefined,
      );
    } catch {
      // A branch after the wanted one may throw, which does not affect the draws that were already found.
    }
    return draws;
  }

  const steps = path.slice(1).map((goal, at): Step => {
    for (const [seat, action] of everyMove(runner, path[at])) {
      const draws = drawsTo(goal, (dice) => successor(runner, path[at], action, dice, seat));
      if (draws) return stepOf(runner, seat, action, draws);
    }
    throw new RollstepError('broken-rule', 'A step gave another state when it was run again. checkGame will show why.');
  });
  return { setup: drawsTo(path[0], (dice) => runner.start(dice, undefined, from)) ?? [], steps };
}
