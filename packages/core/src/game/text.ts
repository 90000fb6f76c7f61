// The types with which a game describes itself in words, for the terminal and other front ends.
import type { Algorithm } from '../random/rng.js';
import type { Outcome } from './definition.js';
import type { GameTypes } from './game.js';

/** What a typed line means: actions to play in order, a wish to stop, or a mistake to report. */
export type Reading<Action> =
  | { readonly kind: 'play'; readonly actions: readonly Action[] }
  | { readonly kind: 'quit' }
  | { readonly kind: 'mistake'; readonly message: string };

/**
 * A game's wording, which every front end shares. Each function must be pure, and a front end has a plain default for
 * each member.
 */
export interface Text<T extends GameTypes = GameTypes> {
  /** Returns the text that is shown before a seat chooses. */
  scene?(this: void, view: T['view'], config: T['config']): string;
  readonly prompt?: string;
  read?(this: void, line: string): Reading<T['action']>;
  /**
   * Makes the game playable one key at a time. Each key press is read as a line, and this gives the lines that the
   * arrow keys stand for.
   */
  readonly keys?: { readonly [Key in 'up' | 'down' | 'left' | 'right']?: string };
  /** Whether an action is played without asking when it is the only legal one. */
  automatic?(this: void, action: T['action']): boolean;
  /** Returns an action's name for a menu or a button. */
  action?(this: void, action: T['action']): string;
  event?(this: void, event: T['event'], config: T['config']): string;
  /** Returns the text that is shown after each step. */
  status?(this: void, view: T['view'], config: T['config']): string;
  outcome?(this: void, outcome: Outcome<T['result']>, view: T['view'], config: T['config']): string;
  /** Makes the first typed line the seed. It gives the question to ask, and the algorithm that the answer seeds. */
  readonly seed?: { readonly prompt: string; readonly algorithm: Algorithm };
}
