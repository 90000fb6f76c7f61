// A host, a folder and a clock that each last for one test.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Game } from 'rollstep';
import { onTestFinished, vi } from 'vitest';
import { createHost, type HostOptions } from '../../packages/host/src/host.js';
import { memoryStore } from '../../packages/host/src/stores/memory.js';
import { type Client, clientOf } from './client.js';

/** An empty folder, with room beside it for a store. */
export function newFolder(): string {
  const parent = mkdtempSync(join(tmpdir(), 'rollstep-host-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  return mkdtempSync(join(parent, 'matches-'));
}

/** Stops the clock, and gives a function that moves it on. */
export function fakeClock(): (seconds: number) => void {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.UTC(2030, 0) });
  onTestFinished(() => void vi.useRealTimers());
  return (seconds) => void vi.advanceTimersByTime(seconds * 1000);
}

/** Hosts a game on a free port, and gives a client for it, with the message of each fault that the host reports. */
export async function host(
  game: Game,
  options: Partial<HostOptions> = {},
): Promise<Client & { reports: string[]; close: () => Promise<void> }> {
  const reports: string[] = [];
  const { listen, close } = await createHost({
    games: [game],
    store: memoryStore(),
    limits: false,
    turnSeconds: 60,
    report: ({ message }) => reports.push(message),
    ...options,
  });
  onTestFinished(close);
  const { url } = await listen({ port: 0 });
  return { ...clientOf(Number(new URL(url).port)), reports, close };
}
