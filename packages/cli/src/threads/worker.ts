import type { Game, Policy, Rng } from 'rollstep';
import { type Simulation, simulate } from 'rollstep/analysis';
import { type GameModule, loadGame } from '../input/game-module.js';
import { loadPolicies, type PolicyFlags } from '../input/policy.js';
import { usersError } from '../output/frames.js';
import { messageOf } from '../usage-error.js';

/** A run, by name: functions cannot cross between threads, so each loads the game and its policies for itself. */
export interface Run {
  readonly name: string;
  readonly config: unknown;
  readonly policies: PolicyFlags;
  readonly rng: Rng;
  readonly maxSteps: number | undefined;
}

export interface Task extends Run {
  /** The same for all the tasks of a run. */
  readonly id: number;
  readonly first: number;
  readonly games: number;
  /** Shared with the main thread, which sets it to 1 on Ctrl-C or a failure. */
  readonly stop: Int32Array;
}

/** An error loses its `code` on the way between threads, so it is sent as data. */
export type Answer = Simulation | { readonly failure: { code: unknown; message: string; cause: Error | undefined } };

let ready: { id: number; game: Game; policy: Policy[]; measures: GameModule['measures'] } | undefined;

export default async function work({ id, name, config, policies, stop, ...run }: Task): Promise<Answer> {
  try {
    if (ready?.id !== id) {
      const module = await loadGame(name);
      const game = module.game.configure(config);
      ready = { id, game, policy: (await loadPolicies(module, policies))(game), measures: module.measures };
    }
    return simulate(ready.game, {
      ...run,
      policy: ready.policy,
      measures: ready.measures,
      onProgress: () => Atomics.load(stop, 0) === 0,
    });
  } catch (thrown) {
    const code = (thrown as { code?: unknown }).code ?? 'invalid-argument';
    return { failure: { code, message: messageOf(thrown), cause: usersError(thrown) } };
  }
}
