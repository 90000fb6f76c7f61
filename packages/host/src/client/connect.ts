// A client's way into a host's lobby: creating, listing and joining matches, and opening their tables.
import type { Game, GameTypes, Overrides, TypesOf } from 'rollstep';
import { HostError, type Listing, type Refusal, type Ticket } from '../protocol.js';
import type { SocketClass } from './link.js';
import { openTable, type Table } from './table.js';

/** The options of `connect`. */
export interface ConnectOptions {
  /** The class to make sockets with. The default is the global `WebSocket`. Node 20 has none, so pass the one from `ws`. */
  readonly WebSocket?: SocketClass | undefined;
}

/** A host's lobby. A request that the host refuses rejects with a `HostError`. */
export interface Client<T extends GameTypes = GameTypes> {
  /**
   * Creates a match. `config` holds settings that the host lets clients choose, and `bots` the seats that bots play. By
   * default there are none of either, and `listed` is true.
   */
  create(
    this: void,
    game: string,
    options?: {
      readonly config?: Overrides<T['config']> | undefined;
      readonly bots?: readonly number[] | undefined;
      readonly listed?: boolean | undefined;
    },
  ): Promise<{ readonly id: string }>;
  /** Takes a seat, by default the first free one. The match starts when its seats are full. */
  join(this: void, id: string, options: { readonly name: string; readonly seat?: number | undefined }): Promise<Ticket>;
  /** Lists the game's matches that are waiting for players, newest first. */
  list(this: void, game: string): Promise<Listing[]>;
  /** Opens a table, to play with a ticket or to watch by the match's id. */
  open(this: void, ticket: Ticket | string): Table<T>;
}

/**
 * Makes a client of the host at `url`. Give it the game's type, as in `connect<typeof hearts>(url)`. Nothing is sent
 * until one of its methods is called.
 *
 * @example
 * ```ts
 * import { connect } from 'rollstep/client';
 * import { dragon } from 'rollstep/dragon';
 * import { createHost, memoryStore } from 'rollstep/host';
 * import { WebSocket } from 'ws';
 *
 * const host = await createHost({ games: [dragon], store: memoryStore() });
 * const { url } = await host.listen({ port: 0 });
 *
 * const client = connect(url, { WebSocket });
 * const { id } = await client.create('dragon');
 * const table = client.open(await client.join(id, { name: 'Ada' }));
 * await table.play({ type: 'attack' });
 * console.log(table.get().step); // 1
 * table.close();
 * await host.close();
 * ```
 */
export function connect<G = Game>(url: string, options: ConnectOptions = {}): Client<TypesOf<G>> {
  const base = url.replace(/^ws/, 'http').replace(/\/+$/, '');
  if (!/^https?:\/\//.test(base))
    throw new TypeError(`connect needs a host's URL, such as http://localhost:8080; got "${url}".`);

  async function request<Value>(path: string, body?: object): Promise<Value> {
    const response = await fetch(base + path, body && { method: 'POST', body: JSON.stringify(body) }).catch(
      () => undefined,
    );
    const reply = (await response?.json().catch(() => undefined)) as { error?: Refusal } | undefined;
    if (reply && response!.ok) return reply as Value;
    const { code, message } = reply?.error ?? { code: 'unavailable', message: `No rollstep host answers at ${base}.` };
    throw new HostError(code, message);
  }

  const matchesOf = (game: string): string => `/games/${encodeURIComponent(game)}/matches`;
  const pathOf = (id: string): string => `/matches/${encodeURIComponent(id)}`;
  return {
    create: (game, choices = {}) => request(matchesOf(game), choices),
    async join(match, player) {
      const { seat, token } = await request<Ticket>(`${pathOf(match)}/seats`, { ...player });
      return { match, seat, token };
    },
    list: (game) => request(matchesOf(game)),
    open(ticket) {
      const Socket = options.WebSocket ?? (globalThis as { WebSocket?: SocketClass }).WebSocket;
      if (!Socket)
        throw new TypeError(
          "This runtime has no WebSocket. Import it from 'ws', and pass connect(url, { WebSocket }).",
        );
      const [id, own] = typeof ticket === 'string' ? [ticket, undefined] : [ticket.match, ticket];
      return openTable(() => new Socket(`ws${base.slice(4)}${pathOf(id)}/socket`), own);
    },
  };
}
