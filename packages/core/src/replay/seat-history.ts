// A bot asks for its history at every move, so each step is viewed once and remembered. The memory is kept beside the
// match, under the links of its history: a match whose history nobody reads holds none, and branches share their past.
import type { SeenMoment } from '../engine/game.js';
import { viewStep } from '../engine/view-step.js';
import { type Frame, type History, linksBack, nextFrame, type StepLink } from './history.js';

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
