import { escapeControls } from '../json/show.js';
import { compactEntry, fullEntry } from './entry.js';
import { FORMAT } from './header.js';
import { framesFrom } from './history.js';
import { checkStep, historyOf, type Match } from './match.js';

export interface WriteLogOptions {
  /** Write a hash for each step, in place of its draws and state. */
  readonly compact?: boolean | undefined;
  /** Write only the steps after this one, and no header: what to append to a log that has that many. */
  readonly after?: number | undefined;
}

/** A match as JSON Lines: a header, then a line for each step. */
export function writeLog(match: Match, { compact = false, after }: WriteLogOptions = {}): string {
  if (after !== undefined) checkStep(match, 'after', after);
  const history = historyOf(match);
  const { id: game, version, config } = match.game;
  const header = { log: 'rollstep', format: FORMAT, game, version, config, rng: history.startRng };

  const lines: string[] = [];
  for (const frame of framesFrom(history, after === undefined ? 0 : after + 1)) {
    const entry = (compact ? compactEntry : fullEntry)(history.rules, frame);
    const line = frame.step === 0 ? { ...header, ...entry } : { action: frame.action, ...entry };
    lines.push(`${escapeControls(JSON.stringify(line))}\n`);
  }
  return lines.join('');
}
