import type { GameTypes, SeenMoment } from '../game/game.js';
import { isSeat, viewStep } from '../game/rules.js';
import { differences } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { showPath } from '../json/show.js';
import type { LabelledDraw } from '../random/call.js';
import { badOption } from '../validation/options.js';
import { type Frame, framesFrom, type History, linksBack, nextFrame, type StepLink } from './history.js';
import { checkStep, type Match, openMatch } from './match.js';

/** One step of a match, in full. Step 0 is the setup: it has no seat, action or changes. */
export interface Moment<T extends GameTypes = GameTypes> {
  readonly step: number;
  readonly seat: number | null;
  readonly action: T['action'] | null;
  readonly draws: readonly LabelledDraw[];
  readonly events: readonly T['event'][];
  readonly state: T['state'];
  /** Each path of the state that changed, such as `player.health`. `before` or `after` is `undefined` where the path is absent. */
  readonly changes: readonly { readonly path: string; readonly before: unknown; readonly after: unknown }[];
}

/** A match step by step, from step `from` to its latest. Each moment is computed as it is read. */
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
 * A match as one seat saw it, from step `from` to its latest, and so safe to send to that seat. Seat `null` is a
 * spectator. One who has seen every step may ask from the next, and gets none.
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

// A bot asks for its history at every move, so each step is viewed once and remembered. The memory is kept beside the
// match, under the links of its history: a match whose history nobody reads holds none, and branches share their past.

interface ViewedStep {
  readonly frame: Frame;
  /** The step as each seat saw it, for the seats that have asked. */
  readonly moments: SeenMoment[];
  /** For each seat, the branch that it last asked about. All branches from one start share these lists. */
  readonly branches: SeenMoment[][];
}

const viewedSteps = new WeakMap<StepLink, ViewedStep>();

/** The same as `viewTimeline` from step 0, but it runs the rules only for steps that the seat has not seen before. */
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
