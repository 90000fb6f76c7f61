// A server, a folder and a clock that each last for one test.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Game } from 'rollstep';
import { onTestFinished, vi } from 'vitest';
import { createGameServer } from '../../server.js';
import type { ServerOptions } from '../settings.js';
import { type Client, clientOf } from './client.js';

/** An empty folder. */
export function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'rollstep-server-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Stops the clock, and gives a function that moves it on. */
export function fakeClock(): (seconds: number) => void {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'], now: Date.UTC(2030, 0) });
  onTestFinished(() => void vi.useRealTimers());
  return (seconds) => void vi.advanceTimersByTime(seconds * 1000);
}

/** Serves a game on a free port, and gives a client for it, with all that the server reports. */
export async function host(
  game: Game,
  options: ServerOptions = {},
): Promise<Client & { reports: unknown[]; close: () => Promise<void> }> {
  const reports: unknown[] = [];
  const server = createGameServer(game, { report: (problem) => reports.push(problem), ...options });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = (): Promise<void> => new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  onTestFinished(close);
  return { ...clientOf((server.address() as AddressInfo).port), reports, close };
}
