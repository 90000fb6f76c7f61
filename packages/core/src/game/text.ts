import type { Algorithm } from '../random/rng.js';
import type { Outcome } from './definition.js';
import type { GameTypes } from './game.js';

/** What a typed line means: actions to play in order, a wish to stop, or a mistake to report. */
export type Reading<Action> =
  | { readonly kind: 'play'; readonly actions: readonly Action[] }
  | { readonly kind: 'quit' }
  | { readonly kind: 'mistake'; readonly message: string };

/** A game's words, which every front end shares. All are pure, and a front end has a plain default for each. */
export interface Text<T extends GameTypes = GameTypes> {
  /** Shown before a seat chooses. */
  scene?(this: void, view: T['view'], config: T['config']): string;
  readonly prompt?: string;
  read?(this: void, line: string): Reading<T['action']>;
  /** For a game played a key at a time: each key is read as a line, and these lines stand for the named keys. */
  readonly keys?: { readonly [Key in 'up' | 'down' | 'left' | 'right']?: string };
  /** True for an action that is played without asking when it is the only legal one. */
  automatic?(this: void, action: T['action']): boolean;
  /** An action's name in a menu or on a button. */
  action?(this: void, action: T['action']): string;
  event?(this: void, event: T['event'], config: T['config']): string;
  /** Shown after each step. */
  status?(this: void, view: T['view'], config: T['config']): string;
  outcome?(this: void, outcome: Outcome<T['result']>, view: T['view'], config: T['config']): string;
  /** For a game whose typed input opens with its seed: the question, and the algorithm that the answer seeds. */
  readonly seed?: { readonly prompt: string; readonly algorithm: Algorithm };
}
