import { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes, Playthrough } from '../../game/game.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { createBranches, isTooMany, LoopFollower } from '../../random/branches.js';
import type { Draw } from '../../random/call.js';
import type { Dice } from '../../random/dice.js';
import { grown } from '../../runner/codec.js';
import { LAWS } from '../../runner/laws.js';
import { checkedFrom, everyMove, type Runner, runnerOf, successor } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';
import { checkOptions, holds, namedFunctions, orNone } from '../../validation/options.js';
import { EXACT_OPTIONS, type ExactOptions, limitsOf, PROGRESS_EVERY } from './options.js';
import { CAP_REROLLS, loopWarning, withShortfall } from './warnings.js';

type Invariant<T extends GameTypes = GameTypes> = (state: T['state'], config: T['config']) => boolean;

/** The options of `prove`: those of every exact tool, and more invariants. */
export interface ProveOptions<T extends GameTypes = GameTypes> extends ExactOptions<T> {
  /** Checked besides the game's own. */
  readonly invariants?: Readonly<Record<string, Invariant<T>>> | undefined;
}

/** Whether the invariants held, whether every state was visited, and any counterexample. */
export interface Proof<T extends GameTypes = GameTypes> {
  /** No state that was looked at breaks an invariant. It is a proof only if `complete` is true as well. */
  readonly holds: boolean;
  /** Every reachable state was looked at. */
  readonly complete: boolean;
  /** How many unfinished states were explored. */
  readonly states: number;
  /** A shortest game that breaks one. With `from`, its steps start there. */
  readonly counterexample?: Playthrough<T> & { readonly law: string };
}

/** Checks the invariants in every reachable state, breadth first. A dead end or a rule that throws also fails. */
export function prove<T extends GameTypes>(game: Game<T>, options: NoInfer<ProveOptions<T>> = {}): Proof<T> {
  const runner = runnerOf(game);
  checkOptions('prove', options, { ...EXACT_OPTIONS, invariants: orNone(namedFunctions) }, arguments[2]);
  const { maxStates, maxBytes } = limitsOf(options);
  const invariants = [runner.invariants, options.invariants].flatMap((some) => Object.entries(some ?? {})) as [
    string,
    Invariant,
  ][];
  const from = checkedFrom(runner, options.from);
  const branches = createBranches();
  const loops = new LoopFollower(branches);
  const ignore = (): void => undefined;
  const seen = new TreeSet(runner.createCodec());
  let parents = new Int32Array(256);
  let [current, states] = [-1, 0];
  // An error from judging a state is the caller's, and not a rule's.
  let judging = false;
  let broken: { law: string; at: number; step?: Step } | undefined;

  function visit(state: unknown): void {
    const known = seen.size;
    if (broken || seen.intern(state) < known) return;
    parents = grown(parents, known + 1);
    parents[known] = current;
    judging = true;
    const law = brokenLaw(runner, invariants, () => seen.get(known));
    judging = false;
    if (law !== undefined) broken = { law, at: known };
  }

  function explore(state: unknown): void {
    for (const [seat, action] of everyMove(runner, state)) {
      try {
        loops.forEach(() => successor(runner, state, action, branches.dice, seat), visit, ignore);
      } catch (thrown) {
        if (judging || isTooMany(thrown)) throw thrown;
        broken ??= { law: LAWS.noThrow, at: current, step: stepOf(runner, seat, action, branches.draws()) };
      }
      if (broken) return;
    }
  }

  function cutShort(isOverBudget: boolean): Proof<T> {
    const warnings = loops.mostLeft > 0 ? [loopWarning(runner, loops, CAP_REROLLS)] : [];
    return withShortfall({ holds: true, complete: false, states }, { isOverBudget, loops: warnings });
  }

  loops.forEach(() => runner.copy.run(from ?? runner.start(branches.dice)), visit, ignore);
  // `visit` sets `broken`.
  // oxlint-disable-next-line no-unmodified-loop-condition
  while (!broken && ++current < seen.size) {
    const state = seen.get(current);
    if (runner.outcome(state)) continue;
    const stopped = states % PROGRESS_EVERY === 0 && states > 0 && options.onProgress?.({ states }) === false;
    if (stopped || states === maxStates || seen.bytes >= maxBytes) return cutShort(!stopped);
    states++;
    explore(state);
  }
  if (!broken) return loops.mostLeft === 0 ? { holds: true, complete: true, states } : cutShort(false);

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

/** Each invariant gets a state of its own, so that one which changes it cannot hide a fault from the next. */
function brokenLaw(
  runner: Runner,
  invariants: readonly [string, Invariant][],
  fresh: () => unknown,
): string | undefined {
  const state = fresh();
  const outcome = attempt(() => runner.outcome(state));
  if (outcome === undefined) return LAWS.scores;
  for (const [name, invariant] of invariants)
    if (
      !holds(
        name,
        attempt(() => invariant(fresh(), runner.config)),
      )
    )
      return name;
  if (outcome) return undefined;
  const actors = attempt(() => runner.actors(state));
  if (!actors) return LAWS.actor;
  if (!actors.every((seat) => attempt(() => runner.actions(state, seat).length))) return LAWS.hasAction;
  return runner.namesSeats && !attempt(() => everyMove(runner, state)) ? LAWS.noThrow : undefined;
}

/** What a rule returns, or nothing if it throws. */
function attempt<Value>(rule: () => Value): Value | undefined {
  try {
    return rule();
  } catch {
    return undefined;
  }
}

export type Step = Playthrough['steps'][number];

/** A playthrough's step, which names its seat if the game needs that. */
export function stepOf({ namesSeats }: Runner, seat: number, action: unknown, draws: Draw[]): Step {
  return { ...(namesSeats && { seat }), action: frozenCopy(action), draws };
}

/** The actions and draws that lead along a path of states. Finding them again is cheaper than storing them all. */
export function retrace(runner: Runner, from: unknown, path: readonly unknown[]): Pick<Playthrough, 'setup' | 'steps'> {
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
      // A later branch than the one that was wanted may throw.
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
  return { setup: drawsTo(path[0], (dice) => from ?? runner.start(dice)) ?? [], steps };
}
