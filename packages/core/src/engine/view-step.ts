import { frozenCopy } from '../json/copy.js';
import type { SeenMoment } from './game.js';
import type { Rules } from './rules.js';

/** A step, whole. At step 0, the start, `seat` and `action` are `null`. */
export interface WholeStep {
  readonly step: number;
  readonly seat: number | null;
  readonly action: unknown;
  readonly events: readonly unknown[];
  /** The state after it. */
  readonly state: unknown;
}

/** All that a seat, or with `null` a spectator, learns from one step. Every history is made of these. */
export function viewStep(
  rules: Rules,
  { step, seat, action, events, state }: WholeStep,
  viewer: number | null,
): SeenMoment {
  return frozenCopy({
    step,
    seat,
    action: seat === null ? null : rules.viewAction(action, seat, viewer),
    events: rules.viewEvents(events, viewer),
    view: rules.view(state, viewer),
  });
}
