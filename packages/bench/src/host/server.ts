// One side's server, in a process of its own. It tells its parent its URL, and answers each message with a `Reading`.
import type { AddressInfo, Socket } from 'node:net';
import { cpuSeconds } from '../measure.js';
import { SIDES, type SideName } from './sides.js';

/** What a server has used so far. */
export interface Reading {
  /** The time of all its threads, in the kernel too, without the collections that readings forced. */
  readonly cpuSeconds: number;
  /** What its TCP connections have carried, in both directions. */
  readonly bytes: number;
  /** Its heap and buffers, which hold garbage too unless the reading `collects` it. */
  readonly memory: number;
}

const [name, file] = process.argv.slice(2) as [SideName, string];
const server = await SIDES[name].serve(file);

const sockets = new Set<Socket>();
const bytesOf = ({ bytesRead, bytesWritten }: Socket): number => bytesRead + bytesWritten;
let closedBytes = 0;
server.on('connection', (socket) => {
  sockets.add(socket);
  socket.on('close', () => {
    sockets.delete(socket);
    closedBytes += bytesOf(socket);
  });
});

let readingSeconds = 0;
process.on('message', ({ collects }: { collects: boolean }) => {
  const start = cpuSeconds();
  if (collects) {
    // The second collection finishes freeing the buffers that the first one found.
    globalThis.gc!();
    globalThis.gc!();
  }
  const { heapUsed, external } = process.memoryUsage();
  const bytes = [...sockets].reduce((sum, socket) => sum + bytesOf(socket), closedBytes);
  process.send!({ cpuSeconds: start - readingSeconds, bytes, memory: heapUsed + external } satisfies Reading);
  readingSeconds += cpuSeconds() - start;
});
process.on('disconnect', () => process.exit());
process.send!(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
