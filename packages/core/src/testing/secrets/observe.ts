import type { Rules } from '../../engine/rules.js';
import { viewStep } from '../../engine/view-step.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { firstDifference } from '../laws/first-difference.js';
import type { Played } from '../trial.js';
import { sampleActions } from './sample-actions.js';

/** A seat, or `null` for a spectator. */
export type Viewer = number | null;

/** A spectator, and then every seat. */
export function viewersOf(rules: Rules): Viewer[] {
  return [null, ...Array(rules.seats).keys()];
}

/** What there is to observe of a step. */
export type Observed = Omit<Played, 'tape'>;

/** What a viewer gets from one step: what `viewTimeline` shows of it, and what the viewer may do next. */
export interface Observation {
  readonly events: readonly unknown[];
  readonly view: unknown;
  readonly action: unknown;
  /** Who may act next. */
  readonly actors: readonly number[];
  readonly anytime?: readonly unknown[];
  /** What it is offered, if it is to act. */
  readonly actions?: readonly unknown[];
  /** What it would be told for trying each of some other actions. */
  readonly refusals?: readonly { readonly of: unknown; readonly says: string | null }[];
}

export type Observe = (step: Observed, viewer: Viewer) => Observation;

/** Everything that the rules tell a viewer. The secrets law knows of no other way to learn something. */
export function observer(rules: Rules): Observe {
  // With no `refuse`, a refusal only repeats the list of actions.
  const tried = rules.refuses ? sampleActions(rules, rules.schemas.action) : [];

  function refusal(state: unknown, action: unknown, seat: number): string | null {
    try {
      return rules.refusal(state, action, seat) ?? null;
    } catch {
      return 'an error';
    }
  }

  function observe({ before, seat, action, ran }: Observed, viewer: Viewer): Observation {
    const { state } = ran;
    const by = before === undefined ? null : (seat ?? rules.actor(before));
    const { view, events, ...rest } = viewStep(rules, { step: 0, seat: by, action, ...ran }, viewer);
    const seen = { view, events, ...rest, actors: rules.outcome(state) ? [] : rules.actors(state) };
    if (viewer === null || seen.actors.length === 0) return seen;
    const anytime = frozenCopy(rules.anytime(state, viewer));
    if (!seen.actors.includes(viewer)) return { ...seen, anytime };
    const refusals = tried.map((other) => ({ of: other, says: refusal(state, other, viewer) }));
    return { ...seen, anytime, actions: frozenCopy(rules.actions(state, viewer)), refusals };
  }

  const observed = new WeakMap<Observed, Map<Viewer, Observation>>();
  return (step, viewer) => {
    const all = observed.get(step) ?? new Map<Viewer, Observation>();
    if (!all.has(viewer)) observed.set(step, all.set(viewer, observe(step, viewer)));
    return all.get(viewer)!;
  };
}

/** How a viewer can tell two observations apart, in words, or nothing if it cannot. */
export function tellApart(one: Observation, other: Observation): string | undefined {
  const seen = firstDifference({ ...one, refusals: undefined }, { ...other, refusals: undefined });
  if (seen || equal(one.refusals, other.refusals)) return seen;
  const at = one.refusals!.findIndex(({ says }, index) => says !== other.refusals![index]!.says);
  const [ours, theirs] = [one.refusals![at]!, other.refusals![at]!];
  return `the refusal of ${show(ours.of)} is ${show(ours.says)} in one and ${show(theirs.says)} in the other`;
}
