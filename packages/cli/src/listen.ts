// Starts and stops the servers of `rollstep serve` and `rollstep dev`.
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, UsageError } from './failure.js';
import { note } from './output/terminal.js';

/** Starts listening, and returns the server's URL. */
export async function listen(server: Server, { port, host }: { port: number; host: string }): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (thrown) {
    throw new UsageError(
      (thrown as NodeJS.ErrnoException).code === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another with --port, or any free one with --port 0.`
        : `Cannot listen on port ${port} of ${host}: ${messageOf(thrown)}`,
    );
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Resolves at the first SIGTERM or Ctrl-C. A second one ends the process at once. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    function stop(): void {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      note('Shutting down.');
      resolve();
    }
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}
