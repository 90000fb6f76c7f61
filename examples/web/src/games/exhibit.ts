import type { Game, GameTypes, Overrides, Policy, Text } from 'rollstep';
import type { Moment } from 'rollstep/replay';

/** A button under the board, with the keys that press it. */
export interface Control<T extends GameTypes = GameTypes> {
  readonly action: T['action'];
  readonly keys: readonly string[];
  /** By default, the action's name in the game's text. */
  readonly label?: string;
  /** Whether to go on through the actions that need no choice, such as the rounds of a fight. */
  readonly playOn?: boolean;
  /** Whether the action is used up, so that it is still legal but only wastes the turn. */
  readonly isSpent?: (state: T['state']) => boolean;
}

/** How a game's odds are found. */
export interface OddsMethod<T extends GameTypes = GameTypes> {
  /** How many states the solver may explore before the page settles for estimates. */
  readonly maxStates: number;
  /** Who plays the simulated games on. */
  readonly policy: Policy<T>;
  /** That policy in words, to follow "if you then". */
  readonly play: string;
}

/** What the page knows of a game, besides how to draw it. */
export interface Exhibit<T extends GameTypes = GameTypes> {
  readonly title: string;
  readonly game: Game<T>;
  readonly text: Text<T>;
  readonly goal: string;
  /** A button for each action, whether legal now or not. */
  controls(config: T['config']): readonly Control<T>[];
  /** Why a key's action is illegal, where the rules have no words of their own for that. */
  readonly refusal?: string;
  /** The part of a config that the page has a form for. */
  settings?(config: T['config']): Overrides<T['config']>;
  /** That part in words, to tell two earlier games apart. */
  readonly settingsInWords?: (config: T['config']) => string;
  /** What a run of actions that need no choice came to, from the states before and after it. */
  readonly recap?: (before: T['state'], after: T['state'], steps: number) => string;
  /** Words for the draws whose value is a code, by label. */
  readonly draws?: Readonly<Record<string, (value: number, moment: Moment<T>) => string | undefined>>;
  /** Absent for a game with secrets, since odds from the whole state would give them away. */
  readonly odds?: OddsMethod<T>;
}

/** Checks an exhibit against its game's types, and then forgets them, so that one list can hold every game. */
export const exhibit = <T extends GameTypes>(given: Exhibit<T>): Exhibit => given as unknown as Exhibit;
