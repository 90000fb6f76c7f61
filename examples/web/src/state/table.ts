import { createRng, type Game, readSeed } from 'rollstep';
import { canonical } from 'rollstep/internal';
import { type Match, replay, startMatch, stateAt, writeLog } from 'rollstep/replay';

/** The seat of the person at the page. A bot plays any other. */
export const VISITOR = 0;

/** A match, with what the page knows of it beyond its log. Under one `id`, the match only ever grows. */
export interface Table {
  readonly id: string;
  readonly match: Match;
  /** The step on show. */
  readonly at: number;
  /** A log holds its dice, and not the seed that they came from, so this may be unknown. */
  readonly seed: string | undefined;
  /** The file that its map came from. */
  readonly mapName: string | undefined;
}

/** A new table for a match, at its latest step. */
export function tableOf(match: Match, { seed, mapName }: Partial<Table>): Table {
  return { id: Math.random().toString(36).slice(2), match, at: match.length, seed, mapName };
}

/** A new match. With no seed, it has fresh dice. */
export function deal(game: Game, given?: string, mapName?: string): Table {
  const seed = given ?? String(Math.floor(Math.random() * 1e6));
  return tableOf(startMatch(game, createRng(readSeed(seed))), { seed, mapName });
}

/** The state on show. */
export function stateOf({ match, at }: Table): unknown {
  return at === match.length ? match.state : stateAt(match, at);
}

/** The match as it stood at the step on show. */
export function rewound({ match, at }: Table): Match {
  if (at === match.length) return match;
  const lines = writeLog(match, { compact: true }).split('\n', at + 1);
  return replay(match.game, lines.join('\n')).match!;
}

/** Whether the match has been played to its end. */
export function isOver({ match }: Table): boolean {
  return match.game.outcome(match.state) !== null;
}

/** Whether two games have the same rules and config. */
export function isSameGame(a: Game, b: Game): boolean {
  return a === b || (a.id === b.id && canonical(a.config) === canonical(b.config));
}

/** Whether two matches have the same log. */
export function isSameMatch(a: Match, b: Match): boolean {
  return a.length === b.length && canonical(a.rng) === canonical(b.rng) && beginsWith(a, b);
}

/** Whether a match has the same start as another, and all of that one's steps. */
export function beginsWith(match: Match, opening: Match): boolean {
  const logOf = (written: Match): string => writeLog(written, { compact: true });
  return (
    match.length >= opening.length && isSameGame(match.game, opening.game) && logOf(match).startsWith(logOf(opening))
  );
}

/** The tables, with this one first. */
export function inFront(table: Table, tables: readonly Table[]): [Table, ...Table[]] {
  return [table, ...tables.filter(({ id }) => id !== table.id)];
}
