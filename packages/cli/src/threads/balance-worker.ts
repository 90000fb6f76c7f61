// The worker that runs sweep, tune, sensitivity or fit. It solves points exactly by itself, and starts further threads
// for the points that must be simulated. If the bot can try harder, it has the answer of tune or fit measured again.
import { createRng, type Game } from 'rollstep';
import {
  type BalanceOptions,
  type Effect,
  type Fit,
  type FitOptions,
  fit,
  type Point,
  randomPolicy,
  type SensitivityOptions,
  type Simulation,
  type SweepOptions,
  sensitivity,
  simulate,
  sweep,
  type Trial,
  type TuneOptions,
  type Tuning,
  tune,
} from 'rollstep/analysis';
import { isNearMiss, restoreConfig, storeConfig, unscaledOf } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { type GameModule, loadGame } from '../input/game-module.js';
import { DEFAULT_TRAIN_GAMES, type Model, trainModel } from '../input/model.js';
import { DEFAULT_ITERATIONS, loadPolicies, type PolicyFlags, usesSearch, usesTraining } from '../input/policy.js';
import type { Run } from '../input/run.js';
import { count } from '../output/figures.js';
import { shortName } from '../output/points.js';
import { hasMoved, type Reading, type Recheck } from '../output/recheck.js';
import { note, progress } from '../output/terminal.js';
import { serve, startThreads, type TaskContext } from './launcher.js';
import { createPointTrainer } from './point-trainer.js';
import { type SimulationThreads, simulateOnThreads } from './pool.js';

/** A balancing question names the tool to run, the settings to vary and the target to aim for. */
export type Question =
  | ({ readonly tool: 'sweep' } & Omit<SweepOptions, keyof BalanceOptions>)
  | ({ readonly tool: 'tune' } & Omit<TuneOptions, keyof BalanceOptions>)
  | ({ readonly tool: 'sensitivity' } & Omit<SensitivityOptions, keyof BalanceOptions>)
  | ({ readonly tool: 'fit' } & Omit<FitOptions, keyof BalanceOptions>);

/** A question, with the game and policies to ask it about, and the number of threads for simulated points. */
export interface BalanceTask extends Pick<BalanceOptions, 'result' | 'games' | 'maxStates'> {
  readonly question: Question;
  readonly run: Run;
  readonly threads: number;
}

/**
 * The worker sends a message for each simulation and each point that it finishes. It sends the tool's answer before it
 * measures that again, so that Ctrl-C does not lose it. The task's own answer is the recheck, if there is one.
 */
export type BalanceMessage<Item = unknown, Answer = unknown> =
  { readonly simulated: Pick<Simulation, 'games' | 'cutOff'> } | { readonly point: Item } | { readonly answer: Answer };

type Measuring = Omit<BalanceOptions, 'onProgress'>;
type Options = Measuring & { readonly onProgress: (point: Point | Effect | Trial) => void };

/** An answer is measured again with this many times the iterations, the time to think or the games of training. */
const EFFORT = 4;

export default serve(
  async ({ question, run, threads, ...limits }: BalanceTask, { send }: TaskContext<BalanceMessage>) => {
    const module = await loadGame(run.name);
    const game = restoreConfig(module.game, run.stored);
    const { rng, maxSteps } = run;
    let pool: SimulationThreads | undefined;

    /** Makes the options that measure a point with the given policies. `modelFor` trains the policy `train`, if it plays. */
    async function measuringWith(flags: PolicyFlags, modelFor: (at: Game) => Model): Promise<Measuring> {
      const trains = usesTraining(module, flags);
      // The tools measure one point at a time, so this is always the model of the point in hand.
      let model: Model | undefined;
      const policyFor = await loadPolicies(module, flags, () => model!);
      return {
        ...limits,
        rng,
        maxSteps,
        policyFor(at) {
          if (trains) model = modelFor(at);
          return policyFor(at);
        },
        async simulate(at, { games, measures }) {
          pool ??= await startThreads('simulate-worker.js', threads);
          const policies = { ...flags, model };
          const point = { ...run, policies, stored: storeConfig(at), measures: measures ? ('score' as const) : [] };
          const simulation = (await simulateOnThreads(pool, point, 0, games))!;
          send({ simulated: { games: simulation.games, cutOff: simulation.cutOff } });
          return simulation;
        },
      };
    }

    const seen = new Set<string>();
    function onProgress(point: Point | Effect | Trial): void {
      const measured = 'points' in point ? point.points : [point];
      for (const result of measured.flatMap((one) => one.seen)) seen.add(result);
      send({ point });
    }

    try {
      const { trainGames: games = DEFAULT_TRAIN_GAMES } = run.policies;
      const modelFor = createPointTrainer({ rng, games, sharesStart: question.tool === 'sensitivity' });
      const answer = await runTool(game, question, { ...(await measuringWith(run.policies, modelFor)), onProgress });
      if (limits.result !== undefined) checkResult(game, limits.result, [...seen]);
      if (question.tool === 'fit')
        for (const result of Object.keys(question.targets.results ?? {}))
          checkResult(game, result, [...seen], '--target');
      send({ answer });

      const { flags, effort } = withMoreEffort(module, run.policies);
      if (effort === '' || (question.tool !== 'tune' && question.tool !== 'fit')) return undefined;
      progress(`Measuring the answer again, with ${effort}`);
      const trainOn = (at: Game): Model => trainModel(at, { rng, games: flags.trainGames, from: modelFor(at) }).model;
      const options = await measuringWith(flags, trainOn);
      const figures = await (question.tool === 'fit'
        ? measureFitAgain(game, answer as Fit, { ...options, targets: question.targets })
        : measureTuningAgain(game, answer as Tuning, options));
      return { effort, figures } satisfies Recheck;
    } finally {
      await pool?.close();
    }
  },
);

/** Multiplies the effort of `search` and `train`, and describes the result. The description is empty if neither plays. */
function withMoreEffort(module: GameModule, usual: PolicyFlags): { flags: PolicyFlags; effort: string } {
  const { iterations: budget = DEFAULT_ITERATIONS, trainGames: games = DEFAULT_TRAIN_GAMES } = usual;
  const iterations = typeof budget === 'number' ? EFFORT * budget : { seconds: EFFORT * budget.seconds };
  const trainGames = EFFORT * games;
  const search = typeof iterations === 'number' ? count(iterations, 'iteration') : count(iterations.seconds, 'second');
  const efforts = [
    ...(usesSearch(module, usual) ? [`${search} a move`] : []),
    ...(usesTraining(module, usual) ? [`${count(trainGames)} more games of training`] : []),
  ];
  return { flags: { ...usual, iterations, trainGames }, effort: efforts.join(' and ') };
}

/** Makes the `vary` option that has the given settings as its only combination. */
const only = (settings: Point['settings']): FitOptions['vary'] =>
  Object.fromEntries(Object.entries(settings).map(([path, value]) => [path, [value]]));

async function measureTuningAgain(game: Game, { best }: Tuning, options: Measuring): Promise<Recheck['figures']> {
  const [again] = await sweep(game, { ...options, vary: only(best.settings) });
  function readingOf(point: Point): Reading {
    const { mean, lower, upper } = unscaledOf(point);
    return { value: mean, lower, upper, method: point.method };
  }
  const [before, after] = [readingOf(best), readingOf(again!)];
  return [{ name: options.result ?? 'score', isRate: !best.score, before, after, moved: hasMoved(before, after) }];
}

async function measureFitAgain(
  game: Game,
  { best }: Fit,
  options: Omit<FitOptions, 'vary'>,
): Promise<Recheck['figures']> {
  const again = await fit(game, { ...options, vary: only(best.settings) });
  const readingOf = ({ value, lower, upper, method }: Reading): Reading => ({ value, lower, upper, method });
  return best.figures.map((figure, at) => {
    const [before, after] = [readingOf(figure), readingOf(again.best.figures[at]!)];
    const isRate = figure.name.startsWith('results.');
    return { name: shortName(figure.name), isRate, before, after, moved: hasMoved(before, after) };
  });
}

function runTool(game: Game, question: Question, options: Options): Promise<unknown> {
  if (question.tool === 'sweep') return sweep(game, { ...options, ...question });
  if (question.tool === 'tune') return tune(game, { ...options, ...question });
  if (question.tool === 'fit') return fit(game, { ...options, ...question });
  return sensitivity(game, { ...options, ...question });
}

/**
 * Checks the name of a result in which no game ended. A likely misspelling of a real result is refused. Any other name
 * gets only a note, because that result may just be out of reach.
 */
function checkResult(game: Game, result: string, seen: readonly string[], flag = '--result'): void {
  if (seen.includes(result)) return;
  const known = [...seen, ...resultsOfRandomPlay(game)];
  // Names that differ only in their numbers, such as "seat-1-won" and "seat-0-won", are not misspellings of each other.
  const shape = (name: string): string => name.replace(/\d+/g, '0');
  const isReal = known.some((name) => shape(name) === shape(result));
  const meant = isReal ? undefined : known.find((name) => isNearMiss(result, name));
  const unseen = `No game ended in "${result}". The results were: ${seen.join(', ') || 'none'}.`;
  if (meant !== undefined) throw new UsageError(`${flag}: ${unseen} Did you mean ${meant}?`);
  note(unseen);
}

/**
 * Collects the names of results by random play, because a game does not list its results and the user's policy may
 * never reach some.
 */
function resultsOfRandomPlay(game: Game): string[] {
  try {
    return Object.keys(simulate(game, { policy: randomPolicy, rng: createRng(1), games: 200, maxSteps: 1000 }).results);
  } catch {
    // An error on a path that the user's policy never takes is left for `rollstep check` to find.
    return [];
  }
}
