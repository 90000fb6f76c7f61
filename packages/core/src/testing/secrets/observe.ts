import { type Rules, viewStep } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import type { Played } from '../trial.js';
import { firstDifference } from '../violation.js';
import { sampleActions } from './samples.js';

/** A seat, or `null` for a spectator. */
export type Viewer = number | null;

/** A spectator, and then every seat. */
export function viewersOf(rules: Rules): Viewer[] {
  return [null, ...Array(rules.seats).keys()];
}

/** A viewer, for a message. */
export function nameViewer(viewer: Viewer): string {
  return viewer === null ? 'a spectator' : `seat ${viewer}`;
}

/** What there is to observe of a step. */
export type Observed = Omit<Played, 'tape'>;

/** What a viewer gets from one step. Its history is the list of these, from the setup on. */
export interface Observation {
  /** What `viewTimeline` shows of the step, who may act next, and what the viewer is offered. */
  readonly told: Readonly<Record<'view' | 'events' | 'action' | 'actors' | 'anytime' | 'actions', unknown>>;
  /** If it is to act, what it would be told for each action of `tried`. */
  readonly refusals: readonly (string | null)[];
  readonly tried: readonly unknown[];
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
    const seen = viewStep(rules, { step: 0, seat: by, action, events: ran.events, state }, viewer);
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

/** How a viewer can tell two observations apart, in words, or nothing if it cannot. */
export function tellApart(one: Observation, other: Observation): string | undefined {
  if (!equal(one.told, other.told)) return firstDifference(one.told, other.told);
  const at = one.refusals.findIndex((says, index) => says !== other.refusals[index]);
  if (at === -1) return undefined;
  return `the refusal of ${show(one.tried[at])} is ${show(one.refusals[at])} in one and ${show(other.refusals[at])} in the other`;
}
