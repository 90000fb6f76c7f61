import { createServer, type IncomingMessage, type Server } from 'node:http';
import { decodeText } from 'rollstep';

const MAX_BODY_BYTES = 4096;

/** A request, read whole. */
export interface Request {
  readonly method: string;
  readonly path: string;
  readonly query: URLSearchParams;
  readonly authorization: string | undefined;
  readonly body: string;
}

/** A status, and a body to send as JSON. */
export type Reply = readonly [status: number, body: unknown];

/** The reply to a request that changed nothing. */
export const refuse = (status: number, code: string, message: string): Reply => [status, { error: { code, message } }];

/** A server that answers each request with `handle`. */
export function createJsonServer(handle: (request: Request) => Reply, report: (problem: unknown) => void): Server {
  async function answer(message: IncomingMessage): Promise<Reply> {
    const body = await readBody(message);
    if (body === undefined) return refuse(413, 'too-large', `A request may hold ${MAX_BODY_BYTES} bytes.`);
    const { method = '', url = '', headers } = message;
    const [path = '', query] = url.split('?');
    const { authorization } = headers;
    return handle({ method, path, query: new URLSearchParams(query), authorization, body: decodeText(body) });
  }

  return createServer((message, response) => {
    void answer(message)
      .catch((error: unknown) => {
        // An error's message may quote the state, so the client is told nothing of it.
        report(error);
        return refuse(500, 'failed', 'The server failed.');
      })
      .then(([status, body]) => {
        response.writeHead(status, {
          'content-type': 'application/json',
          'cache-control': 'no-store',
          ...(status === 413 && { connection: 'close' }),
        });
        response.end(JSON.stringify(body));
      });
  });
}

/** The body, or nothing once it passes the limit. */
function readBody(message: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    message.on('data', (chunk: Buffer) =>
      (size += chunk.length) > MAX_BODY_BYTES ? resolve(undefined) : chunks.push(chunk),
    );
    message.on('end', () => resolve(Buffer.concat(chunks)));
  });
}
