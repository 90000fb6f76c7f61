import type { Definition } from './definition.js';

/** What each seat may know. Seat `null` is a spectator. In a game with no `hidden`, everyone sees everything. */
export interface ViewRules {
  readonly hidden: boolean;
  readonly view: (state: unknown, seat: number | null) => unknown;
  readonly viewEvents: (events: readonly unknown[], seat: number | null) => readonly unknown[];
  /** What `seat` sees of an action that `by` played: all of its own, and `null` for nothing. */
  readonly viewAction: (action: unknown, by: number, seat: number | null) => unknown;
  /** Whether a step that drew no dice revealed nothing. */
  readonly undoable: (action: unknown, before: unknown) => boolean;
}

export function bindViewRules({ hidden }: Definition, config: unknown): ViewRules {
  return {
    hidden: !!hidden,
    view: hidden ? (state, seat) => hidden.view(state, seat, config) : (state) => state,
    viewEvents: (events, seat) =>
      hidden ? events.map((event) => hidden.viewEvent(event, seat, config)).filter((event) => event !== null) : events,
    viewAction: (action, by, seat) =>
      hidden && by !== seat ? (hidden.viewAction?.(action, { by, seat, config }) ?? null) : action,
    undoable: (action, before) => !hidden || (hidden.undoable?.(action, before, config) as unknown) === true,
  };
}
