import type { GameTypes } from 'rollstep';

/** What a board is drawn from: the visitor's view, and the events of the step that led to it. */
export interface Shown<T extends GameTypes> {
  readonly view: T['view'];
  readonly events: readonly T['event'][];
  readonly config: T['config'];
}
