import type { Game, GameTypes } from '../engine/game.js';
import { rulesOf } from '../engine/rules.js';
import { show } from '../json/show.js';
import { type Header, readHeader } from './header.js';
import { checkSize, isBlank, type Line, linesOf } from './json-lines.js';
import { type Failure, lineFailure } from './log-error.js';
import { undrafted } from './open-match.js';

/** A log whose header has been read, with its steps still to come. */
export interface OpenLog<T extends GameTypes> {
  readonly ok: true;
  /** The one of the caller's games that the header names. */
  readonly game: Game<T>;
  readonly header: Header;
  /** The lines after the header. */
  readonly lines: Iterable<Line>;
}

/** Reads a log's header, and finds its game and version among those given. */
export function openLog<T extends GameTypes>(
  given: Game<T> | readonly Game<T>[],
  text: string,
  anyVersion: boolean,
): OpenLog<T> | Failure {
  const games: readonly Game<T>[] = (Array.isArray(given) ? given : [given]).map(undrafted);
  games.forEach(rulesOf);
  const oversized = checkSize(text);
  if (oversized) return oversized;

  const lines = linesOf(text);
  let first = lines.next().value;
  while (first && isBlank(first)) first = lines.next().value;
  const read = readHeader(first);
  if (!read.ok) return read;
  const { header } = read;

  const versions = games.filter(({ id }) => id === header.game).sort((a, b) => b.version - a.version);
  if (versions.length === 0) {
    const known = [...new Set(games.map(({ id }) => show(id)))].join(' or ');
    return lineFailure('other-game', header.line, `this is a log of the game ${show(header.game)}, not of ${known}`);
  }
  const game = versions.find(({ version }) => version === header.version) ?? (anyVersion ? versions[0] : undefined);
  if (game) return { ok: true, game, header, lines };
  const problem = `the log was played under version ${header.version} of ${versions[0]!.id}, and the rules given are version ${versions.map(({ version }) => version).join(' and ')}`;
  return lineFailure('other-version', header.line, `${problem}. Pass the rules of version ${header.version} as well`);
}
