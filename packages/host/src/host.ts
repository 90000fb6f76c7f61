// `createHost`, which checks a host's options and wires its parts together: a store, the lobby and the gateway.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Game, isGame, type PolicyContext, RollstepError } from 'rollstep';
import { aFunction, checkMembers, type Expectation, namedFunctions, optional } from 'rollstep/internal';
import type { Timekeeper } from './decisions.js';
import { Gateway } from './gateway.js';
import { type Limits, limitsOf } from './limits.js';
import { Lobby } from './lobby.js';
import type { Services } from './room.js';
import { sqliteStore } from './stores/sqlite.js';
import type { Store } from './stores/store.js';
import { WORDING, type Wording } from './wording.js';

/** What a host serves, and how. */
export interface HostOptions {
  /** The games. List a game's older versions too, for as long as any stored match was played under them. */
  readonly games: readonly Pick<Game, 'id' | 'version'>[];
  /** Where matches are kept. The default is `sqliteStore('rollstep.db')`. */
  readonly store?: Store | undefined;
  /**
   * For each game's id, the policy that plays bots' seats and seats that have left or run out of time. It may return a
   * promise. By default they play at random, as they do if the policy fails.
   */
  readonly bots?: Readonly<Record<string, Bot>> | undefined;
  /** The seconds that a seat has to act, or a function that gives them from the seat's view. By default there is no limit. */
  readonly turnSeconds?: number | TurnSeconds | undefined;
  /** A match that no seat has used for this many seconds expires, and is then `not-found`. Its rows stay. By default none expires. */
  readonly idleSeconds?: number | undefined;
  /** A folder of the example server of earlier releases. Matches there that the store lacks are imported. It is only read. */
  readonly importFrom?: string | undefined;
  /** The settings that a client may choose for a new match. By default there are none, since a large one could hold the host up. */
  readonly choices?: readonly string[] | undefined;
  /** The sites whose pages may use the host, such as `'https://example.com'`, or `'*'` for all. By default only its own. */
  readonly origins?: readonly string[] | undefined;
  /** The limits on clients, or `false` for none, as behind a proxy that has its own. */
  readonly limits?: Limits | false | undefined;
  /** Is told of each fault, such as a rule that throws. It may quote a match's secrets. The default is `console.error`. */
  readonly report?: ((problem: Error) => void) | undefined;
}

// These two are declared as methods, so that the compiler accepts a function that is typed for one game.
type Bot = { choose(view: unknown, context: PolicyContext): unknown }['choose'];
type TurnSeconds = { seconds(view: unknown): number | null | undefined }['seconds'];

/** A running host. Its timers and bots run from its creation until it is closed. */
export interface Host {
  /** Serves on a port of its own. Port 0 takes any that is free. The default `hostname` is loopback. */
  listen(
    this: void,
    options: { readonly port: number; readonly hostname?: string | undefined },
  ): Promise<{ readonly url: string }>;
  /** Serves `/matches` and `/games/…/matches` on a server of yours, whose own listener keeps all other paths. */
  attach(this: void, server: Server): void;
  /** Returns a match as ordinary logs, one for each version of the rules that it was played under. They hold every secret. */
  logs(this: void, id: string): Promise<string[]>;
  /** Finishes the writes that are under way, drops the clients, and closes the store and the host's own ports. */
  close(this: void): Promise<void>;
}

const isPositive = (value: unknown): boolean => typeof value === 'number' && value > 0;
const listOf = (what: string, test: (item: unknown) => boolean): Expectation => [
  `a list of ${what}`,
  (value) => Array.isArray(value) && value.every(test),
];
const strings = optional(listOf('strings', (item) => typeof item === 'string'));
const aLimit = optional(['a number above 0', isPositive]);

/** A timer cannot be set for longer than this many milliseconds. A room sets it again if it goes off early. */
const LONGEST_TIMER = 2 ** 31 - 1;

/**
 * Makes a host, which keeps matches in a store and serves them to clients. It acknowledges a move only once the move is
 * stored, so none is lost in a crash.
 *
 * @example
 * ```ts
 * import { dragon } from 'rollstep/dragon';
 * import { createHost, memoryStore } from 'rollstep/host';
 *
 * const host = await createHost({ games: [dragon], store: memoryStore(), turnSeconds: 60 });
 * const { url } = await host.listen({ port: 0 });
 * console.log(url.startsWith('http://127.0.0.1:')); // true
 * await host.close();
 * ```
 */
export async function createHost(options: HostOptions): Promise<Host> {
  const games = checkHostOptions(options);
  const {
    store = sqliteStore('rollstep.db'),
    bots = {},
    turnSeconds,
    choices = [],
    origins = [],
    report = console.error,
  } = options;
  const limits = limitsOf(options.limits);
  const services: Services = {
    games,
    store,
    report,
    wording: (options as { [WORDING]?: Wording })[WORDING],
    now: () => Date.now(),
    after(milliseconds, work) {
      const timer = setTimeout(work, Math.min(milliseconds, LONGEST_TIMER)).unref();
      return () => clearTimeout(timer);
    },
    botOf: ({ id }) => (Object.hasOwn(bots, id) ? bots[id] : undefined),
    time: timekeeperOf(turnSeconds),
  };
  const lobby = new Lobby(services, { choices, maxMatches: limits.matches, idleSeconds: options.idleSeconds });
  await lobby.open(options.importFrom);
  const gateway = new Gateway(
    lobby,
    limits,
    origins.map((origin) => URL.parse(origin)?.origin ?? origin),
  );
  const ownServers: Server[] = [];
  let closing: Promise<void> | undefined;

  async function close(): Promise<void> {
    for (const server of ownServers) server.close();
    try {
      await lobby.close();
    } finally {
      gateway.close();
      for (const server of ownServers) server.closeAllConnections();
    }
  }

  return {
    async listen({ port, hostname = '127.0.0.1' }) {
      const server = createServer();
      gateway.attach(server);
      await once(server.listen(port, hostname), 'listening');
      ownServers.push(server);
      return {
        url: `http://${hostname.includes(':') ? `[${hostname}]` : hostname}:${(server.address() as AddressInfo).port}`,
      };
    },
    attach: (server) => gateway.attach(server),
    logs: (id) => lobby.inRoom(id, ({ ledger }) => ledger.logs()),
    close: () => (closing ??= close()),
  };
}

/** Throws `invalid-argument` for a bad option, and returns the games with the newest version of each first. */
function checkHostOptions(options: HostOptions): Game[] {
  checkMembers('The options of createHost', options, {
    games: ['a list of one game or more', (value) => Array.isArray(value) && value.length > 0 && value.every(isGame)],
    store: optional([
      'a store, such as sqliteStore(path)',
      (value) => typeof (value as Store | null)?.append === 'function',
    ]),
    bots: optional(namedFunctions),
    turnSeconds: optional([
      'a number above 0, or a function of the view',
      (value) => isPositive(value) || typeof value === 'function',
    ]),
    idleSeconds: aLimit,
    importFrom: optional(["a folder's path", (value) => typeof value === 'string']),
    choices: strings,
    origins: strings,
    limits: optional([
      'an object, or false',
      (value) => value === false || (typeof value === 'object' && value !== null),
    ]),
    report: optional(aFunction),
  });
  if (options.limits)
    checkMembers('The limits of createHost', options.limits, {
      messagesPerSecond: aLimit,
      requestsPerSecond: aLimit,
      matchesPerSecond: aLimit,
      matches: aLimit,
    });
  const games = options.games as Game[];
  const ids = games.map(({ id }) => id);
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-argument', `The options of createHost: ${problem}.`);
  };
  const twice = games.find(
    ({ id, version }, at) => games.findIndex((other) => other.id === id && other.version === version) < at,
  );
  if (twice) refuse(`games lists version ${twice.version} of ${twice.id} twice`);
  const stray = Object.keys(options.bots ?? {}).find((id) => !ids.includes(id));
  if (stray !== undefined) refuse(`bots names ${JSON.stringify(stray)}, which is not the id of any of its games`);
  return games.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id) || b.version - a.version);
}

function timekeeperOf(turnSeconds: HostOptions['turnSeconds']): Timekeeper {
  return ({ game, state }, seat) => {
    const seconds = typeof turnSeconds === 'function' ? turnSeconds(game.view(state, seat)) : turnSeconds;
    return typeof seconds === 'number' && Number.isFinite(seconds)
      ? Math.round(Date.now() + 1000 * seconds)
      : undefined;
  };
}
