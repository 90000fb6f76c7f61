import { createSeedPlayer, restoreConfig, type SeedResult } from 'rollstep/internal';
import { type Failure, failureOf } from '../failure.js';
import { loadGame } from '../input/game-module.js';
import { loadPolicy } from '../input/policy.js';
import { announceLoaded } from './start.js';
import type { Run } from './worker.js';

/** A comparison, by name. Its `policies` name two. */
export type Contest = Pick<Run, 'name' | 'stored' | 'policies' | 'rng' | 'maxSteps'>;

/** Some seeds of a comparison. The arrays are shared, so that a thread ended in the middle of a game loses no other. */
export interface Seeds extends Contest {
  readonly first: number;
  readonly games: number;
  /** The three numbers of each seed's result. */
  readonly results: Float64Array;
  /** How many seeds are finished. */
  readonly finished: Int32Array;
  /** Set to 1 on Ctrl-C. */
  readonly stop: Int32Array;
}

let playSeed: ((index: number) => SeedResult) | undefined;

async function load({ name, stored, policies: flags, rng, maxSteps }: Contest): Promise<(index: number) => SeedResult> {
  const module = await loadGame(name);
  const game = restoreConfig(module.game, stored);
  const makers = await Promise.all(flags.policy!.map((policy) => loadPolicy(module, policy, flags)));
  return createSeedPlayer(game, { policies: makers.map((make) => make(game)), rng, maxSteps });
}

/** Plays the seeds. A thread serves one comparison, and so loads it once. */
export default async function work(seeds: Seeds): Promise<Failure | undefined> {
  const { first, games, results, finished, stop } = seeds;
  try {
    playSeed ??= await load(seeds);
    for (let at = 0; at < games && Atomics.load(stop, 0) === 0; at++) {
      results.set(playSeed(first + at), 3 * at);
      Atomics.add(finished, 0, 1);
    }
    return undefined;
  } catch (thrown) {
    return failureOf(thrown);
  }
}

announceLoaded();
