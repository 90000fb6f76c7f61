// Reads log files for the commands that take them. This file holds the flags that `replay` and `verify` share, their
// loop over the files, and the way that a refused log becomes a message and an exit code.

import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { withoutNestedValues } from 'rollstep/internal';
import { LOG_LIMITS, type LogError } from 'rollstep/replay';
import { UsageError } from '../failure.js';
import { complain } from '../output/terminal.js';
import { isModuleName, readText, wrongKindMessage } from './files.js';
import { builtInGames, type GameModule, isBuiltIn, loadGame } from './game-module.js';
import { each } from './values.js';

/** The parsed values of the flags that `addLogFlags` declares. */
export interface LogFlags {
  readonly game?: readonly string[];
  readonly json?: boolean;
  readonly quiet?: boolean;
}

/** The errors of a log that could be read but failed a check, which exit with code 1. All others exit with code 2. */
const FAILED_CHECKS: readonly LogError['code'][] = ['diverged', 'other-config', 'other-rng', 'unfinished'];

const notALog = (name: string): string => `${name} is a game, not a log. replay and verify take it as --game ${name}.`;

/** Declares the arguments and flags that the `replay` and `verify` commands share. */
export function addLogFlags(command: Command): Command {
  return command
    .argument('<logs...>', 'log files, or - for stdin')
    .option('--game <game>', 'the game, if it is not built in; repeat it to give older versions too', each(String))
    .option('--json', 'print a line of JSON for each log')
    .option('--quiet', 'print only what is wrong');
}

/** Loads the games that `--game` names, or all the built-in games if the flag was not given. */
export async function gamesOf({ game }: LogFlags): Promise<readonly GameModule[]> {
  return game ? Promise.all(game.map(loadGame)) : builtInGames();
}

/**
 * Reads each file and passes its text to `handle`. A `UsageError` for one file is printed and sets exit code 2, and the
 * remaining files are still handled.
 */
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

/**
 * Prints why a log was refused, and sets the exit code. If the file is plainly something else, such as a save or a game
 * module, the message says so instead.
 */
export function reportLogError(file: string, text: string, { code, message }: LogError, hint = ''): void {
  const mistaken =
    isModuleName(file) && code === 'invalid-log' ? notALog(file) : wrongKindMessage(file, text, 'a log', 'log');
  fail(FAILED_CHECKS.includes(code) ? 1 : 2, mistaken ?? `${file}: ${message}${hint}`);
}

/** Prints an error and raises the exit code to `code`, without stopping the command or lowering an earlier code. */
export function fail(code: 1 | 2, message: string): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), code);
  complain(message);
}

/** The most characters of a header that `glanceAtHeader` reads, not counting nested objects and arrays. */
const MAX_HEADER_CHARACTERS = 100_000;

/**
 * Returns the header on the first line of a log, or `undefined` if the text does not start with one. The header is not
 * validated, which is left to `replay`. Each nested object or array is replaced by `null` without being parsed, because
 * a very long one could fill the heap.
 */
export function glanceAtHeader(text: string): Record<string, unknown> | undefined {
  try {
    const firstLine = /\S[^\n\r]*/.exec(text)?.[0] ?? '';
    const header = JSON.parse(withoutNestedValues(firstLine, MAX_HEADER_CHARACTERS)) as Record<string, unknown>;
    return header.log === 'rollstep' ? header : undefined;
  } catch {
    return undefined;
  }
}

/** Tests whether a text was meant as a log, even if it has since been pretty-printed or gathered into an array. */
export function looksLikeLog(text: string): boolean {
  return /"log"\s*:\s*"rollstep"/.test(text);
}
