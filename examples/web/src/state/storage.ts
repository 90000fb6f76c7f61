// Each table has two keys in localStorage, its log and the rest, so that two windows never write over each other's list.
// What belongs to one window, which is its own table of each game and the step on show, is in sessionStorage.
import { replay, writeLog } from 'rollstep/replay';
import * as z from 'zod';
import { GAMES } from '../games/index.js';
import { inFront, type Table } from './table.js';

const LOG = 'rollstep log ';
const ABOUT = 'rollstep about ';
const DAMAGED = 'rollstep damaged ';
const IN_PLAY = 'rollstep table';
const OWN = 'rollstep own ';

const about = z.object({
  shownAt: z.number(),
  at: z.int().min(0),
  seed: z.string().optional(),
  mapName: z.string().optional(),
});

/** A window's own table of one game. Another window may discard an untouched table, so its log is here too. */
const own = z.object({
  id: z.string(),
  /** It is absent at the latest step, which moves on when another window plays. */
  at: z.int().min(0).optional(),
  seed: z.string().optional(),
  mapName: z.string().optional(),
  untouchedLog: z.string().optional(),
});

/** What this window last read or wrote, by id. A log is added to, since writing it afresh plays every step again. */
const logs = new Map<string, { readonly length: number; readonly text: string }>();

/**
 * The tables that this browser holds, the latest first. A log that does not replay is moved aside, and counted.
 * The ids in `skipped` are not read, because this window has steps of those tables that the browser lacks.
 */
export function readTables(
  known: readonly Table[] = [],
  skipped: readonly string[] = [],
): { tables: Table[]; damaged: number } {
  const found: (Table & { shownAt: number })[] = [];
  let damaged = 0;
  attempt(() => {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(LOG))) {
      const [id, text] = [key.slice(LOG.length), localStorage.getItem(key)!];
      if (skipped.includes(id)) continue;
      const same = logs.get(id)?.text === text && known.find((table) => table.id === id);
      const { ok, match } = same ? { ok: true, match: same.match } : replay(GAMES, text);
      if (ok && match) {
        const { at = Infinity, shownAt = 0, seed, mapName } = parse(about, localStorage.getItem(ABOUT + id)) ?? {};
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

/** Whether the stored log no longer holds all the steps that this window last read or wrote under that id. */
export function isOverwritten(id: string): boolean {
  let stored = null as string | null;
  attempt(() => (stored = localStorage.getItem(LOG + id)));
  return stored !== null && !stored.startsWith(logs.get(id)?.text ?? '');
}

/**
 * Stores a table as the latest. The result is `refused` if the browser's storage is full or turned off, and `conflict`
 * if another window has stored different steps under the same id. Those steps are never written over.
 */
export function keepTable({ id, match, at, seed, mapName }: Table): 'kept' | 'refused' | 'conflict' {
  let isConflict = false;
  const isAllowed = attempt(() => {
    const stored = localStorage.getItem(LOG + id) ?? '';
    const before = logs.get(id);
    const added = before?.length === match.length ? '' : writeLog(match, { compact: true, after: before?.length });
    const text = (before?.text ?? '') + added;
    if (!stored.startsWith(text)) {
      isConflict = !text.startsWith(stored);
      if (isConflict) return;
      localStorage.setItem(LOG + id, text);
    }
    logs.set(id, { length: match.length, text });
    const shownAt = performance.timeOrigin + performance.now();
    localStorage.setItem(ABOUT + id, JSON.stringify({ shownAt, at, seed, mapName }));
  });
  if (isConflict) return 'conflict';
  return isAllowed ? 'kept' : 'refused';
}

/** Notes the table that this window has in play, which a reload comes back to. */
export function keepOwnTable({ id, match, at, seed, mapName }: Table): void {
  const untouchedLog = match.length === 0 ? writeLog(match, { compact: true }) : undefined;
  const noted = { id, at: at < match.length ? at : undefined, seed, mapName, untouchedLog };
  attempt(() => {
    sessionStorage.setItem(IN_PLAY, id);
    sessionStorage.setItem(OWN + match.game.id, JSON.stringify(noted));
  });
}

/** This window's own table of each game that it has shown, with the one in play first. */
export function readOwnTables(stored: readonly Table[]): Table[] {
  const tables: Table[] = [];
  attempt(() => {
    for (const game of GAMES) {
      const noted = parse(own, sessionStorage.getItem(OWN + game.id));
      if (!noted) continue;
      const { id, at = Infinity, seed, mapName, untouchedLog = '' } = noted;
      const match = stored.find((table) => table.id === id)?.match ?? replay(GAMES, untouchedLog).match;
      if (match) tables.push({ id, match, at: Math.min(at, match.length), seed, mapName });
    }
    const inPlay = [...tables, ...stored].find(({ id }) => id === sessionStorage.getItem(IN_PLAY));
    if (inPlay) tables.splice(0, tables.length, ...inFront(inPlay, tables));
  });
  return tables;
}

/** Removes a table from the browser's storage. */
export function forgetTable(id: string): void {
  logs.delete(id);
  attempt(() => [LOG, ABOUT].forEach((prefix) => localStorage.removeItem(prefix + id)));
}

function parse<T>(schema: z.ZodType<T>, json: string | null): T | undefined {
  try {
    return schema.parse(JSON.parse(json!));
  } catch {
    return undefined;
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
