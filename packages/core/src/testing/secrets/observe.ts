// Defines what a seat or spectator can observe of a step, which is what the noninterference test compares between
// games.

import { type Rules, viewStep } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import type { Played } from '../trace.js';
import { firstDifference } from '../violation.js';
import { sampleActions } from './samples.js';

/** A seat, or `null` for a spectator. */
export type Viewer = number | null;

/** Lists every viewer of a game: the spectator (`null`), and then each seat. */
export function viewersOf(rules: Rules): Viewer[] {
  return [null, ...Array(rules.seats).keys()];
}

/** Names a viewer for an error message. */
export function nameViewer(viewer: Viewer): string {
  return viewer === null ? 'a spectator' : `seat ${viewer}`;
}

/** A played step without its draws, which no viewer observes directly. */
export type Observed = Omit<Played, 'recording'>;

/** Everything that one viewer can learn from one step. */
export interface Observation {
  /** What `viewTimeline` shows of the step, who may act next, and what the viewer is offered. */
  readonly told: Readonly<Record<'view' | 'events' | 'action' | 'actors' | 'anytime' | 'actions', unknown>>;
  /**
   * If the viewer may act, the refusal message for each action in `tried`, or `null` for an action that is accepted.
   */
  readonly refusals: readonly (string | null)[];
  readonly tried: readonly unknown[];
}

export type Observe = (step: Observed, viewer: Viewer) => Observation;

/**
 * Returns a cached function that gathers all that the rules tell a viewer about a step. The secrets law checks no other
 * channel.
 */
export function observer(rules: Rules): Observe {
  // Without a `refuse` rule, a refusal says no more than the list of legal actions does, so no action is tried.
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
    const seen = viewStep(rules, { step: 0, seat: by, action, events: ran.events, before, state }, viewer);
    const actors = rules.outcome(state) ? [] : rules.actors(state);
    const isSeated = viewer !== null && actors.length > 0;
    const acts = isSeated && actors.includes(viewer);
    return {
      told: {
        view: seen.view,
        events: seen.events,
        action: seen.action,
        actors,
        anytime: isSeated ? frozenCopy(rules.anytime(state, viewer)) : null,
        actions: acts ? frozenCopy(rules.actions(state, viewer)) : null,
      },
      tried,
      refusals: acts ? tried.map((other) => refusal(state, other, viewer)) : [],
    };
  }

  const observed = new WeakMap<Observed, Map<Viewer, Observation>>();
  return (step, viewer) => {
    const all = observed.get(step) ?? new Map<Viewer, Observation>();
    if (!all.has(viewer)) observed.set(step, all.set(viewer, observe(step, viewer)));
    return all.get(viewer)!;
  };
}

/** Describes the first difference between two observations, or returns `undefined` if they are indistinguishable. */
export function distinguish(one: Observation, other: Observation): string | undefined {
  if (!equal(one.told, other.told)) return firstDifference(one.told, other.told);
  const at = one.refusals.findIndex((says, index) => says !== other.refusals[index]);
  if (at === -1) return undefined;
  return `the refusal of ${show(one.tried[at])} is ${show(one.refusals[at])} in one and ${show(other.refusals[at])} in the other`;
}
