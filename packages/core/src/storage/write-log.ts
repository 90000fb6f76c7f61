import { storeConfig } from '../game/stored-config.js';
import { escapeControls } from '../json/show.js';
import { framesFrom } from '../match/history.js';
import { checkStep, type Match, openMatch } from '../match/match.js';
import { aBoolean, aNumber, checkOptions, optional, orNone } from '../validation/options.js';
import { compactEntry, formatOf, fullEntry } from './log-format.js';

/** Which form of log `writeLog` writes, and from which step. */
export interface WriteLogOptions {
  /** Write a hash for each step, in place of its draws and state. */
  readonly compact?: boolean | undefined;
  /** Write only the steps after this one, and no header: what to append to a log that has that many. */
  readonly after?: number | undefined;
}

const OPTIONS = { compact: orNone(aBoolean), after: optional(aNumber) };

/** A match as JSON Lines: a header, then a line for each step. */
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
