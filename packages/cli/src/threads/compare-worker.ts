// The worker that plays one part of the seeds of `rollstep compare`.
import type { Policy } from 'rollstep';
import { createSeedPlayer, restoreConfig, type SeedResult, warningsOf } from 'rollstep/internal';
import { loadGame } from '../input/game-module.js';
import { loadPolicy } from '../input/policy.js';
import type { Run } from '../input/run.js';
import { serve } from './launcher.js';

/**
 * A range of the seeds of a comparison, whose run names two policies. The results are written to shared memory, so that
 * a thread that is ended in the middle of a game does not lose the seeds that it has finished.
 */
export interface ComparisonPart extends Run {
  readonly first: number;
  readonly seeds: number;
  /** The worker writes the numbers of each seed's result here, one seed after another. */
  readonly results: Float64Array;
  /** The worker counts the finished seeds in the only element of this array. */
  readonly finished: Int32Array;
}

interface Loaded {
  readonly policies: readonly Policy[];
  readonly playSeed: (index: number) => SeedResult;
}

/** A thread serves only one comparison, so it loads the game and the policies once. */
let loaded: Loaded | undefined;

export default serve(async (part: ComparisonPart, { isInterrupted }) => {
  const { first, seeds, results, finished } = part;
  const { policies, playSeed } = (loaded ??= await load(part));
  for (let at = 0; at < seeds && !isInterrupted(); at++) {
    const result = playSeed(first + at);
    results.set(result, result.length * at);
    Atomics.add(finished, 0, 1);
  }
  return policies.flatMap(warningsOf);
});

async function load({ name, stored, policies: flags, rng, maxSteps }: Run): Promise<Loaded> {
  const module = await loadGame(name);
  const game = restoreConfig(module.game, stored);
  const makers = await Promise.all(flags.policy!.map((policy) => loadPolicy(module, policy, flags)));
  const policies = makers.map((make) => make(game));
  return { policies, playSeed: createSeedPlayer(game, { policies, rng, maxSteps }) };
}
