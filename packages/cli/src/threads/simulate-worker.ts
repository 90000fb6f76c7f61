// The worker that simulates one part of a run, for `simulate` and for the balancing commands.
import type { Game } from 'rollstep';
import { mergeSimulations, type SimulateOptions, type Simulation, simulate } from 'rollstep/analysis';
import { restoreConfig, scoreMeasures } from 'rollstep/internal';
import { loadGame } from '../input/game-module.js';
import { groupByNamed, numbersOnly } from '../input/measures.js';
import { loadPolicies } from '../input/policy.js';
import type { Run } from '../input/run.js';
import { serve, type TaskContext } from './launcher.js';

/** A run, with what to measure in each of its games. */
export interface MeasuredRun extends Run {
  /**
   * The names of the module's measures to take. `score` asks for the measures from which a mean score's confidence
   * interval is computed.
   */
  readonly measures: readonly string[] | 'score';
  /** The name of the module's measure that splits the games into groups. */
  readonly groupBy?: string | undefined;
  readonly runName?: string | undefined;
}

/** A range of the games of a run. */
export interface SimulationPart extends MeasuredRun {
  /** All the parts of a run have the same id, so that a thread loads the game and its policies once for each run. */
  readonly runId: number;
  readonly first: number;
  readonly games: number;
}

interface Loaded {
  readonly runId: number;
  readonly game: Game;
  readonly functions: Pick<SimulateOptions, 'policy' | 'measures' | 'groupBy'>;
}

let loaded: Loaded | undefined;

export default serve(async (part: SimulationPart, context: TaskContext<Simulation>) => {
  if (loaded?.runId !== part.runId) loaded = await load(part);
  const { rng, maxSteps, runName, first, games } = part;
  return simulatePart(loaded.game, { rng, maxSteps, runName, first, games, ...loaded.functions }, context);
});

async function load({
  runId,
  name,
  stored,
  policies,
  measures: names,
  groupBy: groupName,
}: SimulationPart): Promise<Loaded> {
  const module = await loadGame(name);
  const game = restoreConfig(module.game, stored);
  const measureOf = (key: string) => (key === groupName ? numbersOnly(module.measures![key]!) : module.measures![key]!);
  const measures =
    names === 'score' ? scoreMeasures(game) : Object.fromEntries(names.map((key) => [key, measureOf(key)]));
  const groupBy = groupName === undefined ? undefined : groupByNamed(module, groupName);
  return { runId, game, functions: { policy: (await loadPolicies(module, policies))(game), measures, groupBy } };
}

/** A game that takes longer than this many milliseconds is worth the cost of being summarised and sent on its own. */
const SLOW_MS = 20;

/**
 * Simulates a part on a thread that may be ended in the middle of a game. Slow games are played one at a time and sent
 * as they finish, so that Ctrl-C does not lose them. Merging single games performs the same additions as playing them
 * together, so the result does not depend on the clock.
 */
function simulatePart(
  game: Game,
  options: SimulateOptions & { readonly first: number },
  { send, isInterrupted }: TaskContext<Simulation>,
): Simulation {
  const singles: Simulation[] = [];
  let spent = 0;
  const areSlow = (games: number): boolean => spent > SLOW_MS * games;

  do {
    const [done, began] = [singles.length, performance.now()];
    const played = simulate(game, {
      ...options,
      first: options.first + done,
      games: done === 0 ? options.games : 1,
      onProgress({ games }) {
        if (games > 1) return !isInterrupted();
        spent += performance.now() - began;
        return !isInterrupted() && !areSlow(1);
      },
    });
    if (played.games > 1) return played;
    singles.push(played);
    if (singles.length === options.games || isInterrupted()) return mergeSimulations(singles);
    send(played);
  } while (areSlow(singles.length));

  // Only the first games were slow, so the whole part is played again in one call.
  return simulate(game, { ...options, onProgress: () => !isInterrupted() });
}
