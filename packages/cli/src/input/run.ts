// The flags of the commands that play many games: simulate, compare and the balancing commands.
import { type Command, Option } from 'commander';
import type { Game, Rng } from 'rollstep';
import { type StoredConfig, storeConfig } from 'rollstep/internal';
import { addPolicyFlags, type PolicyFlags } from './policy.js';
import type { SettingFlags } from './settings.js';
import { addSeedFlags, rngOf, type SeedFlags, wholeFrom } from './values.js';

export interface RunFlags extends SettingFlags, SeedFlags, PolicyFlags {
  readonly games: number;
  readonly maxSteps?: number;
  readonly threads: number;
  readonly json?: boolean;
  readonly csv?: boolean;
}

export function addRunFlags(command: Command): Command {
  return addSeedFlags(addPolicyFlags(command), 'the seed of the run (default: 1)')
    .option('--games <n>', 'how many games to simulate', wholeFrom(1), 10_000)
    .option('--max-steps <n>', 'cut a game off after this many steps (default: 10000)', wholeFrom(1))
    .option('--threads <n>', 'how many threads; the result is the same for any number', wholeFrom(1, 256), 1)
    .option('--json', 'print JSON')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'));
}

/** A run of games as plain data. Functions cannot be sent to a thread, so each thread loads the game and policies by name. */
export interface Run {
  /** The id of a built-in game, or the path of a module. */
  readonly name: string;
  readonly stored: StoredConfig;
  readonly policies: PolicyFlags;
  readonly rng: Rng;
  readonly maxSteps: number | undefined;
}

export function runOf(name: string, game: Game, flags: RunFlags): Run {
  const { policy, iterations, rollout, bestStates, trainGames, maxSteps } = flags;
  return {
    name,
    stored: storeConfig(game),
    policies: { policy, iterations, rollout, bestStates, trainGames },
    rng: rngOf(flags, 1),
    maxSteps,
  };
}
