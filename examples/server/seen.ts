// All that a client is told of a match is made here, from the game's own views.
import type { SeenMoment } from 'rollstep';
import { viewTimeline } from 'rollstep/replay';
import { type Room, stepOf } from './room.js';
import type { Settings } from './settings.js';
import { deadlines } from './turn-timer.js';

const PAGE_STEPS = 50;
const MAX_ACTIONS = 256;

/** A step as a seat saw it, and the version of the rules that gave it its shape. */
type SeenStep = SeenMoment & { readonly version: number };

/** Where the match stands for a seat, or for a spectator, whose seat is `null`. */
export function position(room: Room, seat: number | null, settings: Settings): object {
  const { game, state } = room.match;
  const step = stepOf(room);
  const actors = game.actors(state);
  const actions = seat === null ? [] : game.actionsOf(state, seat);
  return {
    seat,
    step,
    version: game.version,
    view: game.view(state, seat),
    events: game.viewEvents(room.match.events, seat),
    actor: actors[0] ?? null,
    actors,
    deadlines: deadlines(room, settings),
    actions: actions.slice(0, MAX_ACTIONS),
    moreActions: actions.length > MAX_ACTIONS,
    anytime: seat === null ? [] : game.anytime(state, seat),
    outcome: game.outcome(state),
  };
}

/** A page of a seat's history. Steps are numbered from the match's true start, across upgrades. */
export function history(room: Room, seat: number | null, from: number): object {
  const steps: SeenStep[] = [];
  let start = 0;
  for (const part of [...room.past, room.match]) {
    // A later part's step 0 is the last step of the part before it, which has been given already.
    const first = from + steps.length - start;
    if (first <= part.length && steps.length < PAGE_STEPS) {
      for (const moment of viewTimeline(part, seat, first).slice(0, PAGE_STEPS - steps.length))
        steps.push({ ...moment, step: start + moment.step, version: part.game.version });
    }
    start += part.length;
  }
  const next = from + steps.length;
  return { steps, next, more: next <= stepOf(room) };
}
