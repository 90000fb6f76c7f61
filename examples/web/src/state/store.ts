import { useSyncExternalStore } from 'react';
import { GAMES } from '../games/index.js';
import { forgetTable, keepTable, ownTable, readTables } from './storage.js';
import { deal, inFront, type Table } from './table.js';
import { type Intent, type Page, update } from './update.js';

/** The page, and the ids of the tables that the browser has refused to store. */
export interface Stored extends Page {
  readonly unkept: readonly string[];
}

const listeners = new Set<() => void>();
let current = open();

/** The page as it stands. */
export function usePage(): Stored {
  return useSyncExternalStore(subscribe, () => current);
}

/** Carries out an intent, and stores the result before it is shown. */
export function dispatch(intent: Intent): void {
  const next = update(current, intent);
  const isLeft = (id: string): boolean => next.tables.some((table) => table.id === id);
  for (const { id } of current.tables) if (!isLeft(id)) forgetTable(id);
  let unkept = current.unkept.filter(isLeft);
  // Deleting makes room for what was refused before.
  if (intent.type === 'delete')
    unkept = next.tables.filter((table) => unkept.includes(table.id) && !keepTable(table)).map(({ id }) => id);
  const isChanged = next.tables !== current.tables;
  show({ ...next, unkept: isChanged ? keep(next.tables[0], unkept) : unkept });
}

function open(): Stored {
  const { tables, damaged } = readTables();
  const own = ownTable();
  const table = tables.find(({ id }) => id === own) ?? tables[0] ?? deal(GAMES[0]!);
  const message = `${damaged === 1 ? 'A game' : `${damaged} games`} that this browser kept cannot be read, so play goes on without.`;
  const notice = damaged > 0 ? { message, isProblem: true } : undefined;
  return { tables: inFront(table, tables), notice, unkept: keep(table, []) };
}

function keep(table: Table, unkept: readonly string[]): string[] {
  return [...unkept.filter((id) => id !== table.id), ...(keepTable(table) ? [] : [table.id])];
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function show(next: Stored): void {
  current = next;
  for (const listener of listeners) listener();
}

/** Takes the moves of other windows. This one stays at its own table, even one that was deleted there. */
function catchUp(): void {
  const [own] = current.tables;
  const unkept = current.tables.filter(({ id }) => current.unkept.includes(id));
  const stored = readTables(current.tables).tables.filter(({ id }) => !current.unkept.includes(id));
  const tables = [...unkept, ...stored];
  show({ ...current, tables: inFront(tables.find(({ id }) => id === own.id) ?? own, tables) });
}

addEventListener('storage', catchUp);
// A window that was frozen in the background has missed those events.
document.addEventListener('visibilitychange', () => document.hidden || catchUp());

addEventListener('beforeunload', (event) => {
  if (current.tables.some(({ id, match }) => match.length > 0 && current.unkept.includes(id))) event.preventDefault();
});
