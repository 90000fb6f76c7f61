// Reads a match back step by step: in full with `timeline`, or as one seat saw it with `viewTimeline` and
// `seatHistory`.

import type { GameTypes, SeenMoment } from '../game/game.js';
import { isSeat, viewStep } from '../game/rules.js';
import { differences } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { showPath } from '../json/show.js';
import type { LabelledDraw } from '../random/call.js';
import { badOption } from '../validation/options.js';
import { type Frame, framesFrom, type History, linksBack, nextFrame, type StepLink } from './history.js';
import { checkStep, type Match, openMatch } from './match.js';

/** Everything that happened in one step of a match. Step 0 is the setup, which has no seat, action or changes. */
export interface Moment<T extends GameTypes = GameTypes> {
  readonly step: number;
  readonly seat: number | null;
  readonly action: T['action'] | null;
  readonly draws: readonly LabelledDraw[];
  readonly events: readonly T['event'][];
  readonly state: T['state'];
  /**
   * Lists each path of the state that the step changed, such as `player.health`. `before` is `undefined` for a path
   * that the step added, and `after` is `undefined` for a path that it removed.
   */
  readonly changes: readonly { readonly path: string; readonly before: unknown; readonly after: unknown }[];
}

/**
 * Yields each step of a match, from step `from` (by default 0, the setup) to the latest. Each step is computed only
 * when it is read. The steps include hidden information, so use `viewTimeline` for what a player may see.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { play, startMatch, timeline } from 'rollstep/replay';
 *
 * const { match } = play(startMatch(dragon, createRng(1)), { type: 'attack' });
 * console.log(Array.from(timeline(match), ({ seat }) => seat)); // [ null, 0 ]
 * ```
 */
export function* timeline<T extends GameTypes>(match: Match<T>, from = 0): Generator<Moment<T>, undefined> {
  const { history } = openMatch(match);
  checkStep(history, 'from', from);
  let before: unknown;
  for (const { step, seat, action, draws, events, state } of framesFrom(history, Math.max(0, from - 1))) {
    if (step >= from) {
      const changes =
        step === 0
          ? []
          : Array.from(differences(before, state), (change) => ({ ...change, path: showPath(change.path) }));
      yield { step, seat, action: frozenCopy(action), draws: frozenCopy(draws), events, state, changes };
    }
    before = state;
  }
}

/**
 * Returns the steps of a match as one seat saw them, which makes the result safe to send to that seat. Seat `null` is a
 * spectator. The list runs from step `from` (by default 0) to the latest. A client that has seen every step may pass
 * `match.length + 1`, and gets an empty list.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { play, startMatch, viewTimeline } from 'rollstep/replay';
 *
 * const { match } = play(startMatch(dragon, createRng(1)), { type: 'attack' });
 * console.log(viewTimeline(match, 0).length); // 2
 * console.log(viewTimeline(match, 0, match.length + 1).length); // 0
 * ```
 */
export function viewTimeline<T extends GameTypes>(
  match: Match<T>,
  seat: number | null,
  from = 0,
): readonly SeenMoment<T>[] {
  const { history } = openMatch(match);
  const { rules, latest } = history;
  if (seat !== null && !isSeat(seat, rules.seats))
    throw badOption('seat', `from 0 to ${rules.seats - 1}, or null for a spectator`, seat);
  if (from !== latest.step + 1) checkStep(history, 'from', from);
  return Object.freeze(
    Array.from(framesFrom(history, from), (frame) => viewStep(rules, frame, seat) as unknown as SeenMoment<T>),
  );
}

/** Returns up to `count` entries of `viewTimeline` from the step `from`, without playing the later steps again. */
export function viewSteps(match: Match, seat: number | null, from: number, count: number): SeenMoment[] {
  const { history } = openMatch(match);
  const moments: SeenMoment[] = [];
  for (const frame of framesFrom(history, from))
    if (moments.push(viewStep(history.rules, frame, seat)) === count) break;
  return moments;
}

/** The cache entry of one step, which holds the step's frame and each seat's view of the step. */
interface ViewedStep {
  readonly frame: Frame;
  /** The step as each seat saw it, indexed by seat. Only seats that have asked for their history have an entry. */
  readonly moments: SeenMoment[];
  /**
   * For each seat, the steps of the line of play that the seat last asked about. All matches that branch from one start
   * share these lists.
   */
  readonly branches: SeenMoment[][];
}

/**
 * Caches each step's views, because a bot asks for its history at every move. The cache is kept outside the match and
 * keyed by `StepLink`, so a match whose history nobody reads pays nothing, and branches share their past.
 */
const viewedSteps = new WeakMap<StepLink, ViewedStep>();

/**
 * Returns every step as one seat saw it, like `viewTimeline`, but runs the rules only for steps that are not cached.
 */
export function seatHistory(history: History, seat: number): readonly SeenMoment[] {
  const { rules, latest } = history;
  const missing: StepLink[] = [];
  let viewed: ViewedStep | undefined;
  for (const link of linksBack(history)) {
    const known = viewedSteps.get(link);
    if (known?.moments[seat] && known.moments[seat] === known.branches[seat]![known.frame.step]) {
      viewed = known;
      break;
    }
    missing.push(link);
  }

  const branches = viewed?.branches ?? viewedSteps.get(missing.at(-1)!)?.branches ?? [];
  const branch = (branches[seat] ??= []);
  branch.length = latest.step + 1 - missing.length;
  for (const link of missing.reverse()) {
    const frameOf = (): Frame =>
      'frame' in link ? link.frame : branch.length === latest.step ? latest : nextFrame(rules, viewed!.frame, link);
    viewed = viewedSteps.get(link) ?? { frame: frameOf(), moments: [], branches };
    viewedSteps.set(link, viewed);
    branch.push((viewed.moments[seat] ??= viewStep(rules, viewed.frame, seat)));
  }
  return Object.freeze(branch.slice());
}
