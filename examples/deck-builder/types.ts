import type { View } from './hidden.js';
import type { Action, Config, State } from './schemas.js';
import type { Event } from './table.js';

/** The game's types, for `Policy`, `Text` and `Match`. Written out, so that the bots and the text need not import the game. */
export interface DeckBuilder {
  state: State;
  action: Action;
  event: Event;
  config: Config;
  view: View;
  result: string;
}
