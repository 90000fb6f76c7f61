import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { LOG_LIMITS, type LogError } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { complain } from '../output/terminal.js';
import { isModuleName, otherKind, readText } from './files.js';
import { builtInGames, type GameModule, isBuiltIn, loadGame } from './game-module.js';
import { each } from './values.js';

export interface LogFlags {
  readonly game?: readonly string[];
  readonly json?: boolean;
  readonly quiet?: boolean;
}

/** A log that was read, and is wrong. Every other error is of one that cannot be read. */
const FAILED_CHECKS: readonly LogError['code'][] = ['diverged', 'other-config', 'other-rng', 'unfinished'];

const notALog = (name: string): string => `${name} is a game, not a log. replay and verify take it as --game ${name}.`;

export function addLogFlags(command: Command): Command {
  return command
    .argument('<logs...>', 'log files, or - for stdin')
    .option('--game <game>', 'the game, if it is not built in; repeat it to give older versions too', each(String))
    .option('--json', 'print a line of JSON for each log')
    .option('--quiet', 'print only what is wrong');
}

export async function gamesOf({ game }: LogFlags): Promise<readonly GameModule[]> {
  return game ? Promise.all(game.map(loadGame)) : builtInGames();
}

/** Handles each file, goes on past one that cannot be read, and leaves the worst exit code. */
export async function forEachLog(
  files: readonly string[],
  handle: (file: string, text: string) => Promise<void>,
): Promise<void> {
  for (const file of files) {
    try {
      if (isBuiltIn(file) && !existsSync(file)) throw new UsageError(notALog(file));
      await handle(file, await readText(file, LOG_LIMITS.characters));
    } catch (thrown) {
      if (!(thrown instanceof UsageError)) throw thrown;
      fail(2, thrown.message);
    }
  }
}

/** Tells why a log was refused, or else what the file is, if it is plainly something other than a log. */
export function reportLogError(file: string, text: string, { code, message }: LogError, hint = ''): void {
  const mistaken = isModuleName(file) && code === 'invalid-log' ? notALog(file) : otherKind(file, text, 'a log', 'log');
  fail(FAILED_CHECKS.includes(code) ? 1 : 2, mistaken ?? `${file}: ${message}${hint}`);
}

export function fail(code: 1 | 2, message: string): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
  complain(message);
}

/** The most that a header may hold outside its nested values. */
const MAX_OUTLINE = 100_000;

/**
 * A log's header, if the text opens with one, with `null` for each nested value. It is only a glance: `replay` does the
 * checking. What is nested is never parsed, since a long line of it could fill the heap.
 */
export function glanceAtHeader(text: string): Record<string, unknown> | undefined {
  try {
    const header = JSON.parse(outlineOf(text)) as Record<string, unknown>;
    return header.log === 'rollstep' ? header : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a text was meant as a log, even if it has since been pretty-printed or gathered into an array. */
export function looksLikeLog(text: string): boolean {
  return /"log"\s*:\s*"rollstep"/.test(text);
}

function outlineOf(text: string): string {
  let [outline, depth, quoted, escaped] = ['', 0, false, false];
  for (let index = text.search(/\S|$/); index < text.length && outline.length < MAX_OUTLINE; index++) {
    const character = text[index]!;
    if (character === '\n' || character === '\r') break;
    if (!quoted && (character === '{' || character === '[') && ++depth === 2) outline += 'null';
    if (depth < 2) outline += character;
    if (!quoted && (character === '}' || character === ']')) depth--;
    if (character === '"' && !escaped) quoted = !quoted;
    escaped = quoted && !escaped && character === '\\';
  }
  return outline;
}
