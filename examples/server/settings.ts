import type { Game, GameTypes, Policy } from 'rollstep';

/** How a game is hosted. */
export interface ServerOptions<T extends GameTypes = GameTypes> {
  /** Where matches are kept. With none, they last only as long as the process. */
  readonly folder?: string;
  /** Earlier versions of the rules, for the matches on file that were played under them. */
  readonly earlier?: readonly Game[];
  /** The settings of the game that a client may choose, by default none: a large one could hold the server up. */
  readonly choices?: readonly string[];
  /** Plays for a seat whose time is up. By default it picks any legal action. */
  readonly policy?: Policy<T>;
  /** How long a seat has for each action. */
  readonly turnSeconds?: number;
  /** How long a match is kept after the last request from any of its seats. */
  readonly idleSeconds?: number;
  /** Told of damaged files and failures, which may quote secrets. */
  readonly report?: (problem: unknown) => void;
}

/** The options with their defaults, and today's rules. */
export interface Settings extends Required<Omit<ServerOptions, 'folder'>> {
  readonly game: Game;
  readonly folder: string | undefined;
}

const anyAction: Policy = (_view, { actions, dice }) => actions[dice.int(0, actions.length - 1)];

/** Fills in the defaults, and throws on a time that is not positive. */
export function settingsOf<T extends GameTypes>(game: Game<T>, options: ServerOptions<T>): Settings {
  const { folder, earlier = [], turnSeconds = 60, idleSeconds = 24 * 60 * 60, report = console.error } = options;
  for (const [name, seconds] of Object.entries({ turnSeconds, idleSeconds })) {
    if (!Number.isFinite(seconds) || seconds <= 0) throw new Error(`${name} must be above 0; got ${seconds}.`);
  }
  const policy = (options.policy as Policy | undefined) ?? anyAction;
  return { game, folder, earlier, choices: options.choices ?? [], policy, turnSeconds, idleSeconds, report };
}
