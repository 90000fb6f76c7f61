// The flags of the commands that explore a game's states exactly: odds, solve and prove.
import type { Command } from 'commander';
import type { ExactOptions } from 'rollstep/analysis';
import { failureOf, UsageError } from '../failure.js';
import { reportStates } from '../output/figures.js';
import { warn } from '../output/terminal.js';
import type { SettingFlags } from './settings.js';
import type { StartState } from './start-state.js';
import { notNegative, wholeFrom } from './values.js';

export interface ExactFlags extends SettingFlags {
  readonly from?: string;
  readonly maxStates?: number;
  readonly tolerance?: number;
  readonly fractions?: boolean;
  readonly json?: boolean;
}

export function addExploreFlags(command: Command): Command {
  return command
    .option('--from <file>', 'a JSON file of the state or the save to start from')
    .option('--max-states <n>', 'the most states to explore (default: 2000000, or 500 MB of them)', wholeFrom(1))
    .option('--json', 'print JSON');
}

export function addExactFlags(command: Command, tolerance = '1e-9'): Command {
  return addExploreFlags(command)
    .option('--tolerance <x>', `how close the bounds should come (default: ${tolerance})`, notNegative)
    .option('--fractions', 'give exact fractions too');
}

/**
 * Calls `work` with the options that the flags give. If the `--from` state breaks a law or an invariant, that fault is
 * a warning when the work succeeds, and is reported as the cause when the work fails.
 */
export function withExactOptions<Result>(
  start: StartState | undefined,
  { maxStates, tolerance }: ExactFlags,
  work: (options: ExactOptions) => Result,
  succeeded: (result: Result) => boolean = () => true,
): Result {
  const options = { from: start?.state, maxStates, tolerance, onProgress: reportStates };
  if (start?.fault === undefined) return work(options);
  try {
    const result = work(options);
    if (!succeeded(result)) throw new UsageError(start.fault);
    warn(start.fault);
    return result;
  } catch (thrown) {
    throw failureOf(thrown).exitCode === 1 ? new UsageError(start.fault) : thrown;
  }
}
