import type { SeenMoment } from 'rollstep';

/** A reply's status and body, in one object. */
type Answer = Promise<{ readonly id?: string; readonly [key: string]: unknown }>;

/** Calls a server. All but `call` act for a seat of a match from `store`, or for a spectator. */
export interface Client {
  call(this: void, method: string, path: string, token?: string, body?: unknown): Answer;
  show(this: void, id: string, seat: number | null): Answer;
  act(this: void, id: string, seat: number | null, action: unknown): Answer;
  page(this: void, id: string, seat: number | null, from: number): Answer;
  /** Every page from a step on. */
  history(this: void, id: string, seat: number | null, from?: number): Promise<SeenMoment[]>;
}

/** The token that `store` gives a seat. */
export const tokenOf = (seat: number | null): string => (seat === null ? '' : `token-${seat}`);

/** A client of the server on a port of this machine. */
export function clientOf(port: number): Client {
  const client: Client = {
    async call(method, path, token, body) {
      const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
      const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, headers, body: JSON.stringify(body) });
      return { status: response.status, ...((await response.json()) as object) };
    },
    show: (id, seat) => client.call('GET', `/matches/${id}`, tokenOf(seat)),
    act: (id, seat, action) => client.call('POST', `/matches/${id}/actions`, tokenOf(seat), action),
    page: (id, seat, from) => client.call('GET', `/matches/${id}/history?from=${from}`, tokenOf(seat)),
    async history(id, seat, from = 0) {
      const { steps, next, more } = await client.page(id, seat, from);
      return (steps as SeenMoment[]).concat(more ? await client.history(id, seat, next as number) : []);
    },
  };
  return client;
}
