import type { Policy } from 'rollstep';
import { createSeedPlayer, restoreConfig, type SeedResult, warningsOf } from 'rollstep/internal';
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
  /** The numbers of each seed's result, one seed after another. */
  readonly results: Float64Array;
  /** How many seeds are finished. */
  readonly finished: Int32Array;
  /** Set to 1 on Ctrl-C. */
  readonly stop: Int32Array;
}

/** How some seeds ended: with the warnings of their policies, or with a failure. */
export type Answer = { readonly warnings: readonly string[] } | { readonly failure: Failure };

interface Loaded {
  readonly policies: readonly Policy[];
  readonly playSeed: (index: number) => SeedResult;
}

let loaded: Loaded | undefined;

async function load({ name, stored, policies: flags, rng, maxSteps }: Contest): Promise<Loaded> {
  const module = await loadGame(name);
  const game = restoreConfig(module.game, stored);
  const makers = await Promise.all(flags.policy!.map((policy) => loadPolicy(module, policy, flags)));
  const policies = makers.map((make) => make(game));
  return { policies, playSeed: createSeedPlayer(game, { policies, rng, maxSteps }) };
}

/** Plays the seeds. A thread serves one comparison, and so loads it once. */
export default async function work(seeds: Seeds): Promise<Answer> {
  const { first, games, results, finished, stop } = seeds;
  try {
    const { policies, playSeed } = (loaded ??= await load(seeds));
    for (let at = 0; at < games && Atomics.load(stop, 0) === 0; at++) {
      const result = playSeed(first + at);
      results.set(result, result.length * at);
      Atomics.add(finished, 0, 1);
    }
    return { warnings: policies.flatMap(warningsOf) };
  } catch (thrown) {
    return { failure: failureOf(thrown) };
  }
}

announceLoaded();
