import type { Game } from 'rollstep';
import { loadMatch, type Match, replay, saveMatch } from 'rollstep/replay';
import { logName, readLogs, writeWholeLog } from './files.js';
import type { Settings } from './settings.js';

/** A match under today's rules, and its parts under earlier ones, oldest first. */
export interface Restored {
  readonly match: Match;
  readonly past: readonly Match[];
}

/** Replays each log under its own rules, and brings the match up to today's. If that fails, no file is changed. */
export function restore(folder: string, { game, earlier }: Settings): Restored {
  const logs = readLogs(folder);
  const parts: Match[] = [];
  for (const { name, text } of logs) {
    const replayed = replay([game, ...earlier], text);
    if (!replayed.ok) throw new Error(`${name}: ${replayed.error.message}`);
    const { match } = replayed;
    const expected = logName(match, parts);
    if (name !== expected)
      throw new Error(`Expected ${name} to be ${expected}: it was renamed, or earlier steps are lost.`);
    parts.push(match);
  }
  const last = parts.at(-1);
  if (!last) throw new Error('There is no log, such as v1-from-0.jsonl.');
  const match = last.game.version === game.version ? last : upgrade(last, game);

  const past = parts.filter((part) => part !== match);
  if (match !== last || !logs.at(-1)!.clean) writeWholeLog(folder, match, past);
  return { match, past };
}

function upgrade(match: Match, game: Game): Match {
  const loaded = loadMatch(game, saveMatch(match));
  if (!loaded.ok) throw new Error(`The upgrade from version ${match.game.version} failed. ${loaded.error.message}`);
  return loaded.match;
}
