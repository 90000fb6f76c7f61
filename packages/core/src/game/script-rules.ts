// The few things that tools need from a game that `defineScript` made, beyond the rules that every game has. Only the
// interface is here, so that an app which defines no script bundles none of the code behind it.
import type { Dice } from '../random/dice.js';
import type { Definition } from './definition.js';

/** The key under which a script's definition keeps the function that gives its `ScriptRules` for a config. */
export const SCRIPT: unique symbol = Symbol.for('rollstep.script');

/** A script's extra rules, under one config. */
export interface ScriptRules {
  /** Every zone, with its path in the state, such as `hands.2`, and the seats that see its cards. */
  readonly zones: readonly { readonly name: string; readonly seenBy: readonly number[] | 'everyone' }[];
  /** Whether the game's `sample` is the library's, whose states always fit the view, and not the author's own. */
  readonly derivesSample: boolean;
  /** Starts a run in a state that has no `script`, and returns the state at the run's first question. */
  readonly startFrom: (state: unknown, dice: Dice, emit: (event: unknown) => undefined) => unknown;
  /** Says why running the script again does not give this state, which must fit the schema. Otherwise `undefined`. */
  readonly whyNotReproduced: (state: unknown, mayLackScript: boolean) => string | undefined;
  /** Returns the state that a migration is given for a saved state. */
  readonly stateToMigrate: (saved: unknown) => unknown;
  /** Plays the saved state's run again from `start`, which the migrations made. It throws if the run no longer fits. */
  readonly resumeMigrated: (saved: unknown, start: unknown, dice: Dice) => unknown;
  /** Lists an unfinished state's open questions. `isNew` says whether the last step asked it. */
  readonly questions: (state: unknown) => readonly { seat: number; open: boolean; isNew: boolean }[];
  /** Runs a step, or the setup if `before` is `undefined`, and throws from the very line that changes a zone by hand. */
  readonly playGuarded: (dice: Dice, before: unknown, seat: number | undefined, action: unknown) => void;
  /** The same game with running generators as its states. A step changes such a state in place, and replays nothing. */
  readonly live: Definition;
  /** Converts a JSON state to a state of `live`. A state of `live` is returned as it is. */
  readonly toLive: (state: unknown) => unknown;
  /** Converts a state of `live` to JSON. */
  readonly fromLive: (live: unknown) => unknown;
}

/** Whether a state of a script has no `script` member yet, so that a run must be started in it before play. */
export function lacksScript(rules: { readonly script: ScriptRules | undefined }, state: unknown): boolean {
  return rules.script !== undefined && (state as { script?: unknown }).script === undefined;
}
