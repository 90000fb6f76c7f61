import type { Ran } from '../../engine/draft-runner.js';
import type { Rules } from '../../engine/rules.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { firstDifference } from '../laws/first-difference.js';
import { sampleActions } from './sample-actions.js';

/** A seat, or `null` for a spectator. */
export type Viewer = number | null;

/** A spectator, and then every seat. */
export function viewersOf(rules: Rules): Viewer[] {
  return [null, ...Array(rules.seats).keys()];
}

/** What a viewer gets from one step. Its history is the list of these, from the setup on. */
export interface Observation {
  readonly events: readonly unknown[];
  readonly view: unknown;
  /** What it is offered, if it is to act. */
  readonly actions?: readonly unknown[];
  /** What it would be told for trying each of some other actions. */
  readonly refusals?: readonly { readonly of: unknown; readonly says: string | null }[];
}

export type Observe = (ran: Ran, viewer: Viewer) => Observation;

/** Everything that the rules tell a viewer. The secrets law knows of no other way to learn something. */
export function observer(rules: Rules): Observe {
  // With no `refuse`, a refusal only repeats the list of actions.
  const tried = rules.refuses ? sampleActions(rules, rules.schemas.action) : [];

  function refusal(state: unknown, action: unknown): string | null {
    try {
      return rules.refusal(state, action) ?? null;
    } catch {
      return 'an error';
    }
  }

  return ({ state, events }, viewer) => {
    const seen = { view: rules.view(state, viewer), events: rules.viewEvents(events, viewer) };
    if (viewer === null || rules.outcome(state) || rules.actor(state) !== viewer) return frozenCopy(seen);
    const refusals = tried.map((action) => ({ of: action, says: refusal(state, action) }));
    return { ...frozenCopy({ ...seen, actions: rules.actions(state) }), refusals };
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
