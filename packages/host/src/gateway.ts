// Connects a lobby to Node's HTTP servers. It checks where each request comes from and how large and frequent it is, and
// then hands it to the routes or makes a table's socket of it.
import type { IncomingMessage, RequestListener, Server, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { decodeText } from 'rollstep';
import { WebSocketServer } from 'ws';
import { Connection, refusalOf } from './connection.js';
import { RateByAddress, type SetLimits } from './limits.js';
import type { Lobby } from './lobby.js';
import { HostError, type HostFrame, MAX_FRAME_BYTES } from './protocol.js';
import { HOST_PATH, type Response, refused, route } from './routes.js';

const MAX_BODY_BYTES = 4096;

/** A socket that stays silent through two of these intervals, in milliseconds, is dropped. */
const HEARTBEAT_EVERY = 15_000;

const SOCKET_PATH = /^\/matches\/([^/]+)\/socket$/;

const urlOf = ({ url = '/' }: IncomingMessage): URL => URL.parse(url, 'http://host') ?? new URL('http://host');

/** The way in to one host. */
export class Gateway {
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  private readonly connections = new Set<Connection>();
  private readonly requests: RateByAddress;
  private readonly newMatches: RateByAddress;
  private readonly heartbeat = setInterval(
    () => this.connections.forEach((one) => one.checkAlive()),
    HEARTBEAT_EVERY,
  ).unref();
  private readonly detachers: (() => void)[] = [];

  constructor(
    private readonly lobby: Lobby,
    private readonly limits: SetLimits,
    private readonly origins: readonly string[],
  ) {
    this.requests = new RateByAddress(limits.requestsPerSecond, 'requests');
    this.newMatches = new RateByAddress(limits.matchesPerSecond, 'matches');
  }

  /** Serves the host's paths on a server. Requests for other paths go to the listeners that the server already has. */
  attach(server: Server): void {
    const others = server.listeners('request') as RequestListener[];
    const onRequest: RequestListener = (request, response) => {
      if (others.length === 0 || HOST_PATH.test(urlOf(request).pathname)) void this.respond(request, response);
      else for (const listener of others) listener.call(server, request, response);
    };
    const onUpgrade = (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
      const [, match] = SOCKET_PATH.exec(urlOf(request).pathname) ?? [];
      if (match !== undefined) this.upgrade(request, socket, head, match);
      else if (server.listenerCount('upgrade') === 1) socket.destroy();
    };
    server.removeAllListeners('request').on('request', onRequest).on('upgrade', onUpgrade);
    this.detachers.push(() => {
      server.off('request', onRequest).off('upgrade', onUpgrade);
      for (const listener of others) server.on('request', listener);
    });
  }

  /** Drops every socket, and gives the servers back as they were. Clients connect again by themselves. */
  close(): void {
    clearInterval(this.heartbeat);
    for (const detach of this.detachers.splice(0)) detach();
    for (const socket of this.sockets.clients) socket.terminate();
    this.sockets.close();
  }

  /** Refuses a page of another site, and an address that asks too often. A request with no `Origin` is not a browser's. */
  private admit({ headers: { origin, host }, socket }: IncomingMessage): void {
    const { origins } = this;
    const isAllowed =
      origin === undefined || origins.includes('*') || origins.includes(origin) || URL.parse(origin)?.host === host;
    if (!isAllowed)
      throw new HostError(
        'wrong-origin',
        `Pages of ${origin} may not use this host. Add that origin to the host's origins.`,
      );
    this.requests.count(socket.remoteAddress, this.lobby.services.now());
  }

  private upgrade(request: IncomingMessage, stream: Duplex, head: Buffer, match: string): void {
    this.sockets.handleUpgrade(request, stream, head, (socket) => {
      try {
        this.admit(request);
        if (!/^[\w-]{1,64}$/.test(match)) throw new HostError('not-found', 'There is no such match.');
      } catch (thrown) {
        // A browser does not tell a page why a handshake failed, so the refusal is sent on the socket.
        socket
          .on('error', () => undefined)
          .send(JSON.stringify({ n: 0, error: refusalOf(thrown as HostError) } satisfies HostFrame));
        return socket.close();
      }
      const connection = new Connection(socket, this.lobby, match, this.limits.messagesPerSecond);
      this.connections.add(connection);
      socket.on('close', () => this.connections.delete(connection));
    });
  }

  private async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [status, body] = await this.answer(request);
    const { origin } = request.headers;
    response.writeHead(status, {
      'content-type': 'application/json',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      // Any page may read the refusal of its own origin, which says how to mend it.
      ...(origin && {
        'access-control-allow-origin': origin,
        'access-control-allow-headers': 'authorization, content-type',
        vary: 'origin',
      }),
    });
    response.end(JSON.stringify(body));
  }

  private async answer(request: IncomingMessage): Promise<Response> {
    const { services } = this.lobby;
    try {
      this.admit(request);
      const { method = '', headers, socket } = request;
      if (method === 'OPTIONS') return [200, {}];
      const countMatch = (): void => this.newMatches.count(socket.remoteAddress, services.now());
      return await route(this.lobby, {
        method,
        url: urlOf(request),
        authorization: headers.authorization,
        body: await readBody(request),
        countMatch,
      });
    } catch (thrown) {
      if (thrown instanceof HostError) return refused(thrown);
      services.report(new Error(`${request.method} ${urlOf(request).pathname} failed.`, { cause: thrown }));
      return refused(new HostError('failed', 'The host failed, and nothing was changed.'));
    }
  }
}

function readBody(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
      else reject(new HostError('too-large', `A request may hold ${MAX_BODY_BYTES} bytes.`));
    });
    request.on('end', () => resolve(decodeText(Buffer.concat(chunks))));
    request.on('error', () => reject(new HostError('malformed', 'The request was cut short.')));
  });
}
