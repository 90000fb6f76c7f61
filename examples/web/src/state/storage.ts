// Each table has two keys in localStorage, its log and the rest, so that two windows never write over each other's list.
import { replay, writeLog } from 'rollstep/replay';
import * as z from 'zod';
import { GAMES } from '../games/index.js';
import type { Table } from './table.js';

const LOG = 'rollstep log ';
const ABOUT = 'rollstep about ';
const DAMAGED = 'rollstep damaged ';
const OWN = 'rollstep table';

const about = z.object({
  shownAt: z.number(),
  at: z.int().min(0),
  seed: z.string().optional(),
  mapName: z.string().optional(),
});

/** What this window last read or wrote, by id. A log is added to, since writing it afresh plays every step again. */
const logs = new Map<string, { readonly length: number; readonly text: string }>();

/** The tables that this browser holds, the latest first. A log that does not replay is moved aside, and counted. */
export function readTables(known: readonly Table[] = []): { tables: Table[]; damaged: number } {
  const found: (Table & { shownAt: number })[] = [];
  let damaged = 0;
  attempt(() => {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(LOG))) {
      const [id, text] = [key.slice(LOG.length), localStorage.getItem(key)!];
      const same = logs.get(id)?.text === text && known.find((table) => table.id === id);
      const { ok, match } = same ? { ok: true, match: same.match } : replay(GAMES, text);
      if (ok && match) {
        const { at = Infinity, shownAt = 0, seed, mapName } = readAbout(id);
        logs.set(id, { length: match.length, text });
        found.push({ id, match, at: Math.min(at, match.length), seed, mapName, shownAt });
      } else {
        damaged++;
        if (attempt(() => localStorage.setItem(DAMAGED + id, text))) forgetTable(id);
      }
    }
  });
  return { tables: found.sort((a, b) => b.shownAt - a.shownAt), damaged };
}

/** Stores a table as the latest. It gives false if the browser's storage is full or turned off. */
export function keepTable({ id, match, at, seed, mapName }: Table): boolean {
  return attempt(() => {
    sessionStorage.setItem(OWN, id);
    // Another window may have deleted it.
    const before = localStorage.getItem(LOG + id) === null ? undefined : logs.get(id);
    if (before?.length !== match.length) {
      const text = (before?.text ?? '') + writeLog(match, { compact: true, after: before?.length });
      localStorage.setItem(LOG + id, text);
      logs.set(id, { length: match.length, text });
    }
    const shownAt = performance.timeOrigin + performance.now();
    localStorage.setItem(ABOUT + id, JSON.stringify({ shownAt, at, seed, mapName }));
  });
}

/** The id of the table that this window stored last, which a reload comes back to. */
export function ownTable(): string | null {
  let id: string | null = null;
  attempt(() => (id = sessionStorage.getItem(OWN)));
  return id;
}

/** Removes a table from the browser's storage. */
export function forgetTable(id: string): void {
  logs.delete(id);
  attempt(() => [LOG, ABOUT].forEach((prefix) => localStorage.removeItem(prefix + id)));
}

function readAbout(id: string): Partial<z.infer<typeof about>> {
  try {
    return about.parse(JSON.parse(localStorage.getItem(ABOUT + id)!));
  } catch {
    return {};
  }
}

function attempt(use: () => void): boolean {
  try {
    use();
    return true;
  } catch (error) {
    if (error instanceof DOMException) return false;
    throw error;
  }
}
