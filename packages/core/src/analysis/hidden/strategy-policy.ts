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

/** The bot that plays a stored strategy. One that is damaged, or for another game, version or config, throws. */
export function strategyPolicy<T extends GameTypes>(game: Game<T>, strategy: unknown): Policy<T> {
  const rules = rulesOf(game);
  const read = readStrategy(rules, strategy);
  return withWarnings(policyOf(rules, read), read.warnings ?? []);
}

/** The same, for a strategy that is known to be sound. */
export function policyOf(rules: Rules, strategy: Strategy): Policy {
  const find = mixFinder(rules, strategy);
  return (_, context) => {
    const { seat, dice } = context;
    const mix = find(seat, seenBy(rules, strategy.config, context), 'nearest');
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

/** Gives the actions that a strategy mixes after what a seat has seen, with their weights, if it knows a history so alike. */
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

/** The history of the seat that is asked. It refuses a context that a strategy solved for `solvedConfig` cannot answer. */
export function seenBy(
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

// Finding a live history in a strategy. The tree was built with the lowest actor first and no `anytime` steps, so where
// a match went another way, the nearest history of the tree stands for it.

export interface History {
  readonly sight: Sight;
  readonly round: number;
  readonly mix: Mix | undefined;
  readonly next: Map<string, History>;
}

const NOTHING = hashJson(null);

/** Next to a step that differs in what was seen, a step that is passed over and an interim view count for little. */
const [DIFFERS, SLIGHT] = [1, 1e-3];

/** One seat's histories as a tree, from the starts. */
export function treeOf({ sights, seats }: Strategy, seat: number): Map<string, History> {
  const starts = new Map<string, History>();
  const all: History[] = [];
  for (const [parent, place, round, mix] of seats[seat] ?? []) {
    all.push({ sight: sights[place]!, round, mix, next: new Map() });
    (all[parent]?.next ?? starts).set(String(sights[place]), all.at(-1)!);
  }
  return starts;
}

/** A step of a live history, with the history of the tree that is exactly the same up to there, if any is. */
export interface Traced {
  readonly moment: SeenMoment;
  readonly sight: Sight;
  readonly exact: History | undefined;
}

/** Follows live histories down one seat's tree. Each mostly extends the one before, so only its new steps are hashed. */
export function tracer(starts: Map<string, History>): (moments: readonly SeenMoment[]) => readonly Traced[] {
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

/** The steps of the round in hand: as the tree has them, and as they were seen. */
interface Round {
  readonly expected: readonly Sight[];
  readonly seen: readonly number[];
  /** Whether some seat that the tree has first has yet to act. */
  readonly waiting: boolean;
}

const NO_ROUND: Round = { expected: [], seen: [], waiting: false };

/** How like a live history must be: the same but for the order of a round and `anytime` steps, or just the nearest. */
export type Likeness = 'reordered' | 'nearest';

/** The mix of the nearest history in which each seat played the same actions. Nothing if none does, or if two differ. */
export function nearestMix(
  start: History,
  seen: readonly Sight[],
  seat: number,
  ownActions: ReadonlySet<string>,
  likeness: Likeness,
): Mix | undefined {
  const limit = likeness === 'nearest' ? Infinity : DIFFERS / 2;
  let best: { cost: number; mix: Mix | undefined } = { cost: limit, mix: undefined };
  const mayBeAnytime = (step: number): boolean => seen[step]![1] === NOTHING || !ownActions.has(seen[step]![1]);

  /** A round's events may come in any order, and only its last view must be the same. */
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

  function follow(history: History, left: readonly number[], round: Round, cost: number): void {
    if (cost > best.cost + 1e-9) return;
    if (history.mix && left.every((step) => seen[step]![0] !== seat || mayBeAnytime(step))) {
      const total = cost + costOf(round) + SLIGHT * left.length;
      if (total < best.cost - 1e-9) best = { cost: total, mix: history.mix };
      // Where a seat has yet to act, any of its choices will do.
      else if (total <= best.cost + 1e-9 && !round.waiting && !equal(best.mix, history.mix)) best.mix = undefined;
    }
    for (const next of history.next.values()) {
      const [by, action] = next.sight;
      const [sofar, spent] = next.round === GOES_ON ? [round, cost] : [NO_ROUND, cost + costOf(round)];
      if (round.waiting && next.round !== GOES_ON) continue;
      const isInWay = (step: number): boolean => next.round === ALONE || seen[step]![0] === by;
      for (const [at, step] of left.entries()) {
        if (seen[step]![0] === by && seen[step]![1] === action) {
          const rest = left.filter((other, place) => place > at || (place < at && !isInWay(other)));
          const longer = { ...sofar, expected: [...sofar.expected, next.sight], seen: [...sofar.seen, step] };
          follow(next, rest, longer, spent + SLIGHT * (left.length - 1 - rest.length));
        }
        if (isInWay(step) && !mayBeAnytime(step)) break;
      }
      const hasActed = left.some((step) => seen[step]![0] === by && !mayBeAnytime(step));
      if (next.round !== ALONE && by !== seat && !hasActed)
        follow(next, left, { ...sofar, waiting: true }, spent + 2 * SLIGHT);
    }
  }

  follow(start, [...seen.keys()].slice(1), NO_ROUND, 0);
  return best.mix;
}
