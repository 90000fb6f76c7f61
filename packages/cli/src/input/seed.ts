import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Algorithm, createRng, type Rng, readSeed } from 'rollstep';

export interface SeedFlags {
  readonly seed?: bigint | string;
  readonly algorithm?: Algorithm;
}

export function addSeedFlags(command: Command, meaning: string): Command {
  return command
    .option('--seed <seed>', `${meaning}: an integer or a word`, (text) => {
      if (text.trim() === '') throw new InvalidArgumentError('Expected an integer or a word.');
      return readSeed(text);
    })
    .addOption(new Option('--algorithm <name>', 'the generator (default: xoroshiro)').choices(['xoroshiro', 'python']));
}

/** The Rng of the flags, or of `fallback` where they give no seed. */
export function rngOf({ seed, algorithm }: SeedFlags, fallback: number | bigint | string): Rng {
  return createRng(seed ?? fallback, { algorithm });
}
