// What `rollstep serve` tells its page, beyond what any host tells a client. The page imports these types too.

/** The answer to `GET /game.json`. */
export interface About {
  readonly id: string;
  /** The settings that a player may choose, with their defaults. An optional setting may have none. */
  readonly settings: readonly { readonly name: string; readonly value?: unknown }[];
}

/** An action, and its name. */
interface Choice {
  readonly action: unknown;
  readonly name: string;
}

/** One step of the story. Step 0 is the setup, and an action that the viewer may not see is `null`. */
export interface Told {
  readonly step: number;
  readonly seat: number | null;
  readonly action: string | null;
  readonly events: readonly string[];
}

/** The answer to `GET /matches/ID/words?from=N`: the match as it is now for one viewer. */
export interface Words {
  readonly revision: number;
  readonly step: number;
  /** When this number changes, the steps that were told before may no longer hold. */
  readonly undos: number;
  /** The server's time, by which the deadlines are set. */
  readonly now: number;
  readonly names: readonly string[];
  /** The paths of a script's zones. It is `null` for a game that is not a script. */
  readonly zones: readonly string[] | null;
  readonly view: unknown;
  /** The game's own scene and status, if it has them. */
  readonly scene: readonly string[];
  readonly actions: readonly Choice[];
  readonly anytime: readonly Choice[];
  readonly outcome: string | null;
  /** A page of the steps from N on. */
  readonly story: readonly Told[];
}
