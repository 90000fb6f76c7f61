// Plays a stored strategy, by looking up the seat's observation history in the strategy's tree. That tree was built
// with the lowest actor first and without `anytime` steps, so a match that went another way is played from the nearest
// history in the tree.

import { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes, Policy, PolicyContext, SeenMoment } from '../../game/game.js';
import { isSeat, type Rules, rulesOf } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { hashJson } from '../../json/hash.js';
import { show } from '../../json/show.js';
import { withWarnings } from '../../runner/policies.js';
import { isPartial } from '../../runner/policy-context.js';
import { ALONE, GOES_ON } from './observations.js';
import { configFault, type Mix, readStrategy, type Sight, type Strategy, sightOf } from './strategy.js';

/**
 * Returns the policy that plays a stored strategy. It throws if the strategy is damaged, or is for another game,
 * version or config.
 *
 * @example
 * ```ts
 * import { defineGame } from 'rollstep';
 * import { bestResponse, equilibrium, strategyPolicy } from 'rollstep/analysis';
 * import { z } from 'zod';
 *
 * // Each seat picks a side of a coin in secret, and seat 0 wins if the sides match.
 * const game = defineGame({
 *   id: 'pennies',
 *   version: 1,
 *   seats: 2,
 *   state: z.object({ picks: z.array(z.string()) }),
 *   action: z.enum(['heads', 'tails']),
 *   setup: () => ({ picks: [] }),
 *   actor: ({ picks }) => picks.length,
 *   actions: () => ['heads', 'tails'],
 *   apply: ({ picks }, side) => void picks.push(side),
 *   outcome({ picks }) {
 *     if (picks.length < 2) return null;
 *     return picks[0] === picks[1] ? { result: 'same', scores: [1, 0] } : { result: 'different', scores: [0, 1] };
 *   },
 *   hidden: { view: () => null, viewEvent: () => null, viewAction: () => null },
 * });
 * const text = JSON.stringify(equilibrium(game).strategy());
 * const policy = strategyPolicy(game, JSON.parse(text));
 * console.log(bestResponse(game, policy, { seat: 1 }).score.upper.toFixed(2)); // 0.50
 * ```
 */
export function strategyPolicy<T extends GameTypes>(game: Game<T>, strategy: unknown): Policy<T> {
  const rules = rulesOf(game);
  const read = readStrategy(rules, strategy);
  return withWarnings(policyOf(rules, read), read.warnings ?? []);
}

/** Returns the policy that plays a strategy which has already been validated. */
export function policyOf(rules: Rules, strategy: Strategy): Policy {
  const find = mixFinder(rules, strategy);
  return (_, context) => {
    const { seat, dice } = context;
    const mix = find(seat, requireHistory(rules, strategy.config, context), 'nearest');
    if (mix) {
      const weights = mix.map(([, weight]) => weight);
      return mix[mix.length === 1 ? 0 : dice.weighted(weights, 'strategy')]![0];
    }
    if (!strategy.complete) return dice.pick(context.actions, 'random action');
    return refuse(
      `This strategy does not know the history of seat ${seat}. If the rules of ${rules.id} have changed, solve it again`,
    );
  };
}

/**
 * Looks up a seat's observation history, and returns the actions that the strategy mixes there with their weights. It
 * returns undefined if no stored history is as close as `likeness` asks.
 */
export type MixFinder = (
  seat: number,
  moments: readonly SeenMoment[],
  likeness: Likeness,
) => (readonly [action: unknown, weight: number])[] | undefined;

export function mixFinder(rules: Rules, strategy: Strategy): MixFinder {
  const tracers = strategy.seats.map((_, seat) => tracer(treeOf(strategy, seat)));
  const actions = frozenCopy(strategy.actions);
  const known = new Set([...actions.map(hashJson), ...strategy.sights.map(([, action]) => action)]);
  return (seat, moments, likeness) => {
    const path = tracers[seat]!(moments);
    const start = rules.namesSeats ? path[0]?.exact : undefined;
    const sights = (): Sight[] => path.map(({ sight }) => sight);
    const mix = path.at(-1)?.exact?.mix ?? (start && nearestMix(start, sights(), seat, known, likeness));
    return mix?.map(([place, weight]) => [actions[place], weight]);
  };
}

/**
 * Returns the acting seat's observation history. It throws if the context has another config than `solvedConfig`, a
 * history that does not go back to the setup, or a seat that the game does not have.
 */
export function requireHistory(
  rules: Rules,
  solvedConfig: unknown,
  { history, seat, config }: PolicyContext,
): readonly SeenMoment[] {
  const otherConfig = config === rules.config ? undefined : configFault(solvedConfig, config);
  if (otherConfig) refuse(otherConfig);
  if (!history || isPartial(history))
    return refuse(
      `A strategy of ${rules.id} needs its seat's history back to the setup, which a save, a from and a playout do not have. ` +
        'Go on from a replay of the whole log, or use a policy that needs only its view',
    );
  if (!isSeat(seat, rules.seats))
    refuse(`A strategy of ${rules.id} was asked for seat ${show(seat)}, which it has not`);
  return history();
}

function refuse(problem: string): never {
  throw new RollstepError('invalid-argument', `${problem}.`);
}

/** A node of one seat's tree of stored histories. `next` holds its children, keyed by the text of their sights. */
interface HistoryNode {
  readonly sight: Sight;
  readonly round: number;
  readonly mix: Mix | undefined;
  readonly next: Map<string, HistoryNode>;
}

const NULL_HASH = hashJson(null);

/**
 * The costs that measure how far apart two histories are. An event or a final view that differs costs `DIFFERS`. A
 * skipped step, or a view that differs in the middle of a round, costs only `SLIGHT`.
 */
const [DIFFERS, SLIGHT] = [1, 1e-3];

/** Links one seat's stored histories into a tree, and returns its roots, keyed by the text of their sights. */
function treeOf({ sights, seats }: Strategy, seat: number): Map<string, HistoryNode> {
  const starts = new Map<string, HistoryNode>();
  const all: HistoryNode[] = [];
  for (const [parent, place, round, mix] of seats[seat] ?? []) {
    all.push({ sight: sights[place]!, round, mix, next: new Map() });
    (all[parent]?.next ?? starts).set(String(sights[place]), all.at(-1)!);
  }
  return starts;
}

/** A step of a match's history, with the stored history that matches it exactly up to that step, if there is one. */
interface Traced {
  readonly moment: SeenMoment;
  readonly sight: Sight;
  readonly exact: HistoryNode | undefined;
}

/**
 * Returns a function that follows a match's history down one seat's tree. A history usually extends the one from the
 * previous call, so only its new steps are hashed.
 */
function tracer(starts: Map<string, HistoryNode>): (moments: readonly SeenMoment[]) => readonly Traced[] {
  const path: Traced[] = [];
  return (moments) => {
    let shared = 0;
    while (shared < path.length && path[shared]!.moment === moments[shared]) shared++;
    path.length = shared;
    for (const moment of moments.slice(shared)) {
      const sight = sightOf(moment);
      const choices = path.length === 0 ? starts : path.at(-1)!.exact?.next;
      path.push({ moment, sight, exact: choices?.get(String(sight)) });
    }
    return path;
  };
}

/**
 * The steps of the current round of simultaneous actions: the stored sights, and the indexes of the matching steps in
 * the match.
 */
interface Round {
  readonly expected: readonly Sight[];
  readonly seen: readonly number[];
  /** Whether a seat that acts earlier in the stored tree has yet to act in the match. */
  readonly waiting: boolean;
}

const NO_ROUND: Round = { expected: [], seen: [], waiting: false };

/**
 * How closely a stored history must match. With `reordered`, it may differ only in the order within a round and in
 * `anytime` steps. With `nearest`, the closest one is taken however much it differs.
 */
type Likeness = 'reordered' | 'nearest';

/**
 * Searches by branch and bound for the nearest stored history in which each seat played the same actions, and returns
 * its mix. It returns undefined if there is no such history, or if two equally near ones have different mixes.
 */
function nearestMix(
  start: HistoryNode,
  seen: readonly Sight[],
  seat: number,
  ownActions: ReadonlySet<string>,
  likeness: Likeness,
): Mix | undefined {
  const limit = likeness === 'nearest' ? Infinity : DIFFERS / 2;
  let best: { cost: number; mix: Mix | undefined } = { cost: limit, mix: undefined };
  const mayBeAnytime = (step: number): boolean => seen[step]![1] === NULL_HASH || !ownActions.has(seen[step]![1]);

  /**
   * Returns the cost of the differences in one round. Its events may come in any order, and only its last view must
   * match.
   */
  function costOf({ expected, seen: steps, waiting }: Round): number {
    if (steps.length === 0) return 0;
    const events = steps.flatMap((step) => seen[step]![2]);
    let cost = 0;
    for (const event of expected.flatMap((sight) => sight[2])) {
      const at = events.indexOf(event);
      if (at === -1) cost += DIFFERS;
      else events.splice(at, 1);
    }
    for (const [, , , view] of expected) if (!steps.some((step) => seen[step]![3] === view)) cost += SLIGHT;
    return cost + (waiting || expected.at(-1)![3] === seen[Math.max(...steps)]![3] ? 0 : DIFFERS);
  }

  function follow(history: HistoryNode, unmatched: readonly number[], round: Round, cost: number): void {
    if (cost > best.cost + 1e-9) return;
    if (history.mix && unmatched.every((step) => seen[step]![0] !== seat || mayBeAnytime(step))) {
      const total = cost + costOf(round) + SLIGHT * unmatched.length;
      if (total < best.cost - 1e-9) best = { cost: total, mix: history.mix };
      // A tie between different mixes gives no answer, unless a seat has yet to act, when any of its choices will do.
      else if (total <= best.cost + 1e-9 && !round.waiting && !equal(best.mix, history.mix)) best.mix = undefined;
    }
    for (const next of history.next.values()) {
      const [by, action] = next.sight;
      const [roundSoFar, spent] = next.round === GOES_ON ? [round, cost] : [NO_ROUND, cost + costOf(round)];
      if (round.waiting && next.round !== GOES_ON) continue;
      const isInWay = (step: number): boolean => next.round === ALONE || seen[step]![0] === by;
      for (const [at, step] of unmatched.entries()) {
        if (seen[step]![0] === by && seen[step]![1] === action) {
          const rest = unmatched.filter((other, place) => place > at || (place < at && !isInWay(other)));
          const longer = {
            ...roundSoFar,
            expected: [...roundSoFar.expected, next.sight],
            seen: [...roundSoFar.seen, step],
          };
          follow(next, rest, longer, spent + SLIGHT * (unmatched.length - 1 - rest.length));
        }
        if (isInWay(step) && !mayBeAnytime(step)) break;
      }
      const hasActed = unmatched.some((step) => seen[step]![0] === by && !mayBeAnytime(step));
      if (next.round !== ALONE && by !== seat && !hasActed)
        follow(next, unmatched, { ...roundSoFar, waiting: true }, spent + 2 * SLIGHT);
    }
  }

  follow(start, [...seen.keys()].slice(1), NO_ROUND, 0);
  return best.mix;
}
