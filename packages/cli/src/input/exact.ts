import type { Command } from 'commander';
import type { Game } from 'rollstep';
import type { ExactOptions } from 'rollstep/analysis';
import { reportStates } from '../output/figures.js';
import { UsageError } from '../usage-error.js';
import { readJson } from './json-file.js';
import type { SettingFlags } from './settings.js';
import { notNegative, wholeFrom } from './values.js';

export interface ExactFlags extends SettingFlags {
  readonly from?: string;
  readonly maxStates?: number;
  readonly tolerance?: number;
  readonly json?: boolean;
}

export function addExploreFlags(command: Command): Command {
  return command
    .option('--from <file>', 'a JSON file of the state to start from')
    .option('--max-states <n>', 'the most states to explore (default: 2000000, or 500 MB of them)', wholeFrom(1))
    .option('--json', 'print JSON');
}

export function addExactFlags(command: Command): Command {
  return addExploreFlags(command).option(
    '--tolerance <x>',
    'how close the bounds should come (default: 1e-9)',
    notNegative,
  );
}

export async function exactOptions(game: Game, { from, maxStates, tolerance }: ExactFlags): Promise<ExactOptions> {
  const state = from === undefined ? undefined : game.parseState(await readJson(from));
  if (state?.ok === false) throw new UsageError(`${from}: ${state.error.message}`);
  return { from: state?.value, maxStates, tolerance, onProgress: reportStates };
}
