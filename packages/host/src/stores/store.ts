// What a host needs of a database. A match is a list of rows that only grows, and everything else is derived from it.

/** What a store keeps about a match beside its rows, so that it can find matches without reading them. */
export interface Summary {
  readonly game: string;
  readonly status: 'waiting' | 'playing' | 'over';
  /** What `list` shows of the match, as JSON. It is `null` unless the match is listed and waiting for players. */
  readonly listing: string | null;
  /** When a timer or a bot next has to act, in milliseconds since 1970, or `null` if nothing will happen by itself. */
  readonly wakeAt: number | null;
}

/** One change to a match. */
export interface Row {
  readonly match: string;
  /** The first row of a match has revision 0, and each later one the next number. */
  readonly revision: number;
  /** The change, as JSON. The store does not read it. */
  readonly entry: string;
  /** The match's new summary, which is stored together with the row. It is left out if it has not changed. */
  readonly summary?: Summary | undefined;
}

/** How the hosts that share a store hear of each other. A message may be lost, and the sender does not get its own. */
export interface Peers {
  /** Is called when another host has appended a row. */
  readonly onAppend: (match: string, revision: number) => void;
  /** Is called with what another host passed to `announce`. */
  readonly onAnnounce: (message: string) => void;
}

/** A place where a host keeps its matches. Make one with `sqliteStore`, `postgresStore` or `memoryStore`. */
export interface Store {
  /** Whether other hosts may be writing to it too, so that a host must look for their rows. */
  readonly isShared: boolean;
  /** Connects, and creates the tables if there are none. It refuses tables of a newer version. */
  open(peers: Peers): Promise<void>;
  /**
   * Stores rows of one match, which have consecutive revisions, all or none. It resolves once they are durable, with
   * true, or with false if the first revision is taken. Rows that many calls give at about the same time are committed
   * together. If it rejects, the rows may or may not have been stored.
   */
  append(rows: readonly Row[]): Promise<boolean>;
  /** Returns the entries of a match from this revision on, in order. An unknown match has none. */
  read(match: string, from: number): Promise<string[]>;
  /** Returns the latest revision of each of these matches that exists. */
  revisions(matches: readonly string[]): Promise<Map<string, number>>;
  /** Returns up to `limit` listings of a game, newest match first. */
  list(game: string, limit: number): Promise<string[]>;
  /** Returns the matches whose `wakeAt` is at or before this time. */
  due(time: number): Promise<string[]>;
  /** Counts the matches that are not over. */
  countUnfinished(): Promise<number>;
  /** Sends a short message to the other hosts, if there can be any. It never throws. */
  announce(message: string): void;
  /** Finishes the appends that are under way, and disconnects. */
  close(): Promise<void>;
}
