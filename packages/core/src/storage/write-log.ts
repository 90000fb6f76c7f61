// Writes a match as a log, in the format that log-format.ts describes.

import { storeConfig } from '../game/stored-config.js';
import { escapeControls } from '../json/show.js';
import { framesFrom } from '../match/history.js';
import { checkStep, type Match, openMatch } from '../match/match.js';
import { aBoolean, aNumber, checkOptions, optional, orNone } from '../validation/options.js';
import { changeHash, compactEntry, formatOf, fullEntry } from './log-format.js';

/** Which form of log `writeLog` writes, and from which step. */
export interface WriteLogOptions {
  /** Writes a hash for each step in place of its draws and state, which makes the log smaller. Defaults to false. */
  readonly compact?: boolean | undefined;
  /**
   * Writes only the steps after this step number, with no header, for appending to a log that already has the earlier
   * steps. By default the whole log is written.
   */
  readonly after?: number | undefined;
}

const OPTIONS = { compact: orNone(aBoolean), after: optional(aNumber) };

/**
 * Returns the log of a match as JSON Lines: a header line, followed by one line for each step.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { play, startMatch, writeLog } from 'rollstep/replay';
 *
 * const { match } = play(startMatch(dragon, createRng(1)), { type: 'attack' });
 * const [header, step] = writeLog(match).split('\n');
 * console.log(JSON.parse(header).game); // dragon
 * console.log(JSON.parse(step).action); // { type: 'attack' }
 * ```
 */
export function writeLog(match: Match, options: WriteLogOptions = {}): string {
  const { game, history } = openMatch(match);
  const { compact, after } = checkOptions('writeLog', options, OPTIONS, arguments[2]);
  if (after !== undefined) checkStep(history, 'after', after);
  const format = formatOf(history);
  const header = { log: 'rollstep', format, game: game.id, version: game.version };
  const origin = history.origin && { from: history.origin.state, played: history.origin.played };

  const lines: string[] = [];
  for (const frame of framesFrom(history, after === undefined ? 0 : after + 1)) {
    const entry = (compact ? compactEntry : fullEntry)(history.rules, frame);
    const line =
      frame.step === 0
        ? { ...header, ...storeConfig(game), rng: history.startRng, ...origin, ...entry }
        : format === 1
          ? { action: frame.action, ...entry }
          : { seat: frame.seat, action: frame.action, ...entry };
    lines.push(`${escapeControls(JSON.stringify(line))}\n`);
  }
  return lines.join('');
}

/** Returns the hash that a compact log holds of a match's latest step. */
export function latestHash(match: Match): string {
  const { history } = openMatch(match);
  return compactEntry(history.rules, history.latest).hash;
}

/**
 * Returns a hash of a match's latest step that covers only what the step changed, and so is quicker than `latestHash`.
 * If the start of a match and this hash of each step are as they were, so is every state.
 */
export function latestChange(match: Match): string {
  const { history } = openMatch(match);
  return changeHash(history.rules, history.latest);
}
