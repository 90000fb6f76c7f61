// The inspector's HTTP routes, which protocol.ts describes.
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { decodeText } from 'rollstep';
import { jsonOrText } from 'rollstep/internal';
import { count } from '../output/figures.js';
import { pageListener } from '../pages.js';
import { problemOf } from './problem.js';
import type { Command, Push, Reply } from './protocol.js';
import type { Session } from './session.js';

const MAX_COMMAND_BYTES = 1_000_000;
export const MAX_LOG_BYTES = 50_000_000;
const MAX_ROWS = 500;

/** A request that is refused before it reaches the session. */
class BadRequest extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function createListener(session: Session, id: string): RequestListener {
  const page = pageListener('dev', `${id} · rollstep dev`);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    requireOwnPage(request);
    const { pathname, searchParams } = new URL(request.url!, 'http://localhost');
    switch (`${request.method} ${pathname}`) {
      case 'GET /events':
        return streamPushes(session, response);
      case 'GET /rows': {
        const [from, length] = [Number(searchParams.get('from') ?? 0), Number(searchParams.get('count') ?? 100)];
        if (!isIndex(from) || !isIndex(length)) throw new BadRequest(400, 'from and count must be whole numbers.');
        return sendJson(response, 200, await session.rows(from, Math.min(length, MAX_ROWS)));
      }
      case 'GET /log':
        return send(response, 200, 'application/jsonl', await session.log());
      case 'POST /log':
        await session.openLog(decodeText(await readBody(request, MAX_LOG_BYTES)));
        return sendJson(response, 200, { ok: true });
      case 'POST /command':
        await session.command(parseCommand((await readBody(request, MAX_COMMAND_BYTES)).toString()));
        return sendJson(response, 200, { ok: true });
      default:
        return page(request, response);
    }
  }

  return (request, response) => {
    route(request, response).catch((thrown: unknown) => {
      const status = thrown instanceof BadRequest ? thrown.status : request.method === 'GET' ? 409 : 200;
      sendJson(response, status, { ok: false, problem: problemOf(thrown) } satisfies Reply);
    });
  };
}

/** The inspector shows every secret, so no other site may reach it, not even one whose name resolves to this machine. */
function requireOwnPage({ headers: { host = '', origin } }: IncomingMessage): void {
  if (!/^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(host) || (origin !== undefined && origin !== `http://${host}`))
    throw new BadRequest(403, 'The inspector answers only its own page, at localhost or 127.0.0.1.');
}

function streamPushes(session: Session, response: ServerResponse): void {
  response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
  const write = (push: Push): void => void response.write(`data: ${JSON.stringify(push)}\n\n`);
  session.latest.forEach(write);
  session.on('push', write);
  response.on('close', () => session.off('push', write));
}

async function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  // The rest of a long body is read and dropped, so that the sender gets to see the refusal.
  for await (const chunk of request as AsyncIterable<Buffer>) if ((size += chunk.length) <= limit) chunks.push(chunk);
  if (size > limit) throw new BadRequest(413, `The limit is ${count(limit, 'byte')}, and this has ${count(size)}.`);
  return Buffer.concat(chunks);
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, {
    'content-type': `${type}; charset=utf-8`,
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  });
  response.end(body);
}

function sendJson(response: ServerResponse, status: number, value: unknown): void {
  send(response, status, 'application/json', JSON.stringify(value));
}

type Test = (value: unknown) => boolean;

const isIndex: Test = (value) => Number.isSafeInteger(value) && (value as number) >= 0;
const isString: Test = (value) => typeof value === 'string';
const isBoolean: Test = (value) => typeof value === 'boolean';
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const or =
  (absent: null | undefined, test: Test): Test =>
  (value) =>
    value === absent || test(value);
const isDraw: Test = (value) => typeof value === 'number' || isBoolean(value) || listOf(isIndex)(value);

const MEMBERS: Record<Command['type'], Record<string, Test>> = {
  play: { seat: isIndex, action: (value) => value !== undefined },
  type: { seat: isIndex, text: isString },
  go: { step: isIndex, branch: or(undefined, isIndex) },
  redraw: { draw: isIndex, value: isDraw },
  force: { draws: listOf(or(null, isDraw)) },
  new: { seed: or(undefined, isString) },
  bots: { bots: listOf(or(null, isString)), until: (value) => value === 'step' || value === 'end' },
  stop: {},
  odds: { isOn: isBoolean },
  check: {},
  'open-failure': {},
};

function parseCommand(text: string): Command {
  const command = Object(jsonOrText(text)) as Command & Record<string, unknown>;
  if (!isString(command.type) || !Object.hasOwn(MEMBERS, command.type))
    throw new BadRequest(400, `Expected JSON whose type is one of ${Object.keys(MEMBERS).join(', ')}.`);
  for (const [name, test] of Object.entries(MEMBERS[command.type]))
    if (!test(command[name])) throw new BadRequest(400, `The command ${command.type} has no valid "${name}".`);
  return command;
}
