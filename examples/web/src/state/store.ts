import { useSyncExternalStore } from 'react';
import { GAMES } from '../games/index.js';
import { forgetTable, isOverwritten, keepOwnTable, keepTable, readOwnTables, readTables } from './storage.js';
import { deal, type Table, tableOf } from './table.js';
import { type Intent, type Page, update } from './update.js';

/** The page, and the ids of the tables that the browser has refused to store. */
export interface Stored extends Page {
  readonly unkept: readonly string[];
}

const listeners = new Set<() => void>();
/** The id of this window's own table of each game that it has shown, by the game's id. */
const ownIds = new Map<string, string>();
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
  const { unkept } = current;
  show(next.tables === current.tables ? { ...next, unkept } : keep(next, unkept));
}

function open(): Stored {
  const { tables: stored, damaged } = readTables();
  const own = readOwnTables(stored);
  for (const { id, match } of own) ownIds.set(match.game.id, id);
  const [table = deal(GAMES[0]!), ...earlier] = [...own, ...stored.filter((other) => !isOwn(other))];
  const message = `${damaged === 1 ? 'A game' : `${damaged} games`} that this browser kept cannot be read, so play goes on without.`;
  const notice = damaged > 0 ? { message, isProblem: true } : undefined;
  return keep({ tables: [table, ...earlier], notice }, []);
}

function isOwn({ id, match }: Table): boolean {
  return ownIds.get(match.game.id) === id;
}

/** Stores the table in play, and tries again those that were refused before, since there may be room by now. */
function keep(page: Page, refused: readonly string[]): Stored {
  const unkept: string[] = [];

  function store(table: Table): Table {
    const result = keepTable(table);
    if (result === 'conflict') return store(fork(table));
    if (result === 'refused') unkept.push(table.id);
    return table;
  }

  const earlier = page.tables.slice(1).map((table) => (refused.includes(table.id) ? store(table) : table));
  const table = store(page.tables[0]);
  claim(table);
  return { ...page, tables: [table, ...earlier], unkept };
}

function claim(table: Table): void {
  ownIds.set(table.match.game.id, table.id);
  keepOwnTable(table);
}

/** Gives a table a new id. When two windows have played different moves at one table, this keeps both games. */
function fork(table: Table): Table {
  const forked = { ...tableOf(table.match, table), at: table.at };
  if (isOwn(table)) claim(forked);
  return forked;
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function show(next: Stored): void {
  current = next;
  for (const listener of listeners) listener();
}

/**
 * Takes the moves of other windows. This window keeps its own order of tables and its own step in each, and it keeps
 * its own table of each game even if that was deleted elsewhere.
 */
function catchUp(): void {
  const lost = current.tables.filter((table) => isOwn(table) && isOverwritten(table.id));
  const known = current.tables.map((table) => (lost.includes(table) ? fork(table) : table));
  const forks = known.filter((table) => !current.tables.includes(table));
  const unkept = [...current.unkept, ...forks.map(({ id }) => id)];
  const stored = readTables(known, unkept).tables;

  const updated = known.flatMap((table) => {
    const { match } = stored.find(({ id }) => id === table.id) ?? {};
    if (!match) return isOwn(table) || unkept.includes(table.id) ? [table] : [];
    const at = table.at === table.match.length ? match.length : Math.min(table.at, match.length);
    return [match === table.match ? table : { ...table, match, at }];
  });
  const added = stored.filter(({ id }) => !known.some((table) => table.id === id));
  // A game that this window has not shown yet opens at its latest table, so a new one goes before the older ones.
  const [table, ...earlier] = [...updated.filter(isOwn), ...added, ...updated.filter((other) => !isOwn(other))];
  const page = { ...current, tables: [table!, ...earlier] as const };
  show(forks.length > 0 ? keep(page, unkept) : page);
}

addEventListener('storage', ({ newValue }) => {
  catchUp();
  // Another window has removed something, so there may now be room for what was refused here.
  if (newValue === null && current.unkept.length > 0) show(keep(current, current.unkept));
});
// A window that was frozen in the background has missed those events.
document.addEventListener('visibilitychange', () => document.hidden || catchUp());

addEventListener('beforeunload', (event) => {
  if (current.unkept.length > 0) show(keep(current, current.unkept));
  if (current.tables.some(({ id, match }) => match.length > 0 && current.unkept.includes(id))) event.preventDefault();
});
