// The flags that choose policies, and the loading of a policy from its name. A name is one of the module's policies,
// `random`, `best`, `search`, `train`, or the path of a module, a strategy file or a model file.
import { existsSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { type Command, Option } from 'commander';
import { createRng, type Game, type Policy } from 'rollstep';
import {
  type Equilibrium,
  equilibrium,
  randomPolicy,
  solve,
  strategyPolicy,
  type TreeSearchOptions,
  treeSearch,
} from 'rollstep/analysis';
import { rulesOf, warningsOf } from 'rollstep/internal';
import { LOG_LIMITS } from 'rollstep/replay';
import { codeOf, failureOf, messageOf, UsageError } from '../failure.js';
import { count, reportHistories, reportStates } from '../output/figures.js';
import { clearProgress, warn } from '../output/terminal.js';
import { isModuleName, readText, refuseOtherKind } from './files.js';
import { type GameModule, importFile } from './game-module.js';
import { parseJsonFile, parseLargeJsonFile } from './json-file.js';
import { DEFAULT_TRAIN_GAMES, isModelJson, type Model, modelOf, modelPolicy, trainModel } from './model.js';
import { each, positiveSeconds, wholeFrom } from './values.js';

export interface SearchFlags {
  /** The budget for each move of `search`: a count from `--iterations`, or a time from `--think`. */
  readonly iterations?: number | TimeBudget | undefined;
  readonly rollout?: string | undefined;
  /** The most states that the policy `best` may explore. */
  readonly bestStates?: number | undefined;
  /** How many games the policy `train` learns from. */
  readonly trainGames?: number | undefined;
  /** The model that the policy `train` plays, if the command has trained one for all its threads. It is not a flag. */
  readonly model?: Model | undefined;
}

export interface PolicyFlags extends SearchFlags {
  readonly policy?: readonly string[] | undefined;
}

const BUILT_IN = ['random', 'search', 'train', 'best'];
const FILE_KINDS = 'a module, a strategy or a model';
export const POLICY_NAMES = `${BUILT_IN.join(', ')}, one of the game's policies, or the path of ${FILE_KINDS}`;

/** How many games `search` plays out for each move, unless `--iterations` says otherwise. */
export const DEFAULT_ITERATIONS = 1000;

export function addSearchFlags(command: Command): Command {
  return command
    .option('--iterations <n>', 'for the policy "search": games played out a move (default: 1000)', wholeFrom(1))
    .addOption(
      new Option('--think <seconds>', 'for the policy "search": time a move instead; such a run is not repeatable')
        .argParser((text): TimeBudget => ({ seconds: positiveSeconds(text) }))
        .conflicts('iterations'),
    )
    .option('--rollout <policy>', 'for the policy "search": how they are played (default: random)')
    .option('--best-states <n>', 'for the policy "best": the most states to solve (default: 2000000)', wholeFrom(1))
    .option(
      '--train-games <n>',
      `for the policy "train": games to learn from (default: ${DEFAULT_TRAIN_GAMES})`,
      wholeFrom(1),
    )
    .hook('preAction', () => {
      const flags = command.opts<
        PolicyFlags & { think?: TimeBudget; bot?: (string | [seat: string, policy: string])[] }
      >();
      const { think, policy = [], bot = [] } = flags;
      const names = [...policy, ...bot.map((given) => (typeof given === 'string' ? given : given[1]))];
      const searches = names.includes('search');
      if (flags.bestStates !== undefined && ![...names, flags.rollout].includes('best'))
        warn('--best-states does nothing, since no seat plays "best".');
      if (flags.trainGames !== undefined && ![...names, flags.rollout].includes('train'))
        warn('--train-games does nothing, since no seat plays "train".');
      for (const flag of ['iterations', 'think', 'rollout'] as const)
        if (flags[flag] !== undefined && !searches) warn(`--${flag} does nothing, since no seat plays "search".`);
      if (think) command.setOptionValue('iterations', think);
    });
}

export function addPolicyFlags(command: Command): Command {
  return addSearchFlags(
    command.option('--policy <name>', `${POLICY_NAMES}; repeat it for each seat (default: random)`, each(String)),
  );
}

export function policyTitle({ policy = ['random'] }: PolicyFlags): string {
  return policy.join(' against ');
}

/** Whether a seat plays the built-in `search`, and not a policy that the module exports under that name. */
export function usesSearch(module: GameModule, { policy = [] }: PolicyFlags): boolean {
  return policy.includes('search') && !Object.hasOwn(module.policies, 'search');
}

/** Lists the names of the policies that will play, in a seat or in the rollouts of a search. */
function namesInPlay(module: GameModule, flags: PolicyFlags): string[] {
  const { policy = [], rollout } = flags;
  return [...policy, ...(rollout !== undefined && usesSearch(module, flags) ? [rollout] : [])];
}

/** Whether a name means the built-in `train`. A policy or a file of the user's that has this name comes first. */
function meansTraining({ policies }: GameModule, name: string): boolean {
  return name === 'train' && !Object.hasOwn(policies, name) && !statSync(name, { throwIfNoEntry: false })?.isFile();
}

/** Whether the built-in `train` plays, in a seat or in the rollouts of a search. */
export function usesTraining(module: GameModule, flags: PolicyFlags): boolean {
  return namesInPlay(module, flags).some((name) => meansTraining(module, name));
}

/** Whether tree search can play a game. Where seats have secrets, it needs a way to make up a state from a view. */
export function canSearch({ game, sample }: GameModule): boolean {
  return !game.hidden || Boolean(sample ?? rulesOf(game).sample);
}

/**
 * Loads the policies that `--policy` names, and returns a function that makes one for each seat. The function takes the
 * configured game, because best play depends on the config. `modelFor` gives the model of the policy `train`.
 */
export async function loadPolicies(
  module: GameModule,
  flags: PolicyFlags,
  modelFor?: (game: Game) => Model,
): Promise<(game: Game) => Policy[]> {
  const names = flags.policy ?? ['random'];
  const makers = await Promise.all(names.map((name) => loadPolicy(module, name, flags, modelFor)));
  return (game) => {
    if (makers.length === 1) return Array<Policy>(game.seats).fill(makers[0]!(game));
    if (makers.length === game.seats) return makers.map((make) => make(game));
    throw new UsageError(
      `${game.id} has ${count(game.seats, 'seat')}. Give --policy once, or once for each seat; got ${names.length}.`,
    );
  };
}

/** Loads one policy by name, and returns a function that makes it for a configured game. */
export async function loadPolicy(
  module: GameModule,
  name: string,
  { iterations, rollout = 'random', bestStates, trainGames = DEFAULT_TRAIN_GAMES, model }: SearchFlags,
  modelFor = (game: Game): Model => model ?? trainedOnce(game, trainGames),
): Promise<(game: Game) => Policy> {
  if (Object.hasOwn(module.policies, name)) return () => reportWarnings(module.policies[name]!);
  if (name === 'random') return () => randomPolicy;
  if (name === 'best') return (game) => bestPolicy(game, bestStates);
  if (meansTraining(module, name)) return (game) => modelPolicy(game, modelFor(game));
  if (name === 'search') {
    if (!canSearch(module)) {
      throw new UsageError(
        `${module.game.id} has hidden information, so "search" needs a function that makes up a state that fits a view. Give the game hidden.sample, or have its module export sample(view, context). "train" needs neither.`,
      );
    }
    const rolloutFor = await loadPolicy(module, rollout, { bestStates }, modelFor);
    return (game) => {
      const options = { rollout: rolloutFor(game), sample: module.sample };
      if (typeof iterations === 'object') return timedSearch(game, iterations, options);
      return reportWarnings(treeSearch(game, { ...options, iterations }));
    };
  }
  if (!existsSync(name)) {
    const known = [...BUILT_IN, ...Object.keys(module.policies)].join(', ');
    throw new UsageError(`There is no policy "${name}". Name one of ${known}, or the path of ${FILE_KINDS}.`);
  }
  const file = await readPolicyFile(name);
  if (file)
    return (game) =>
      reportWarnings('model' in file ? modelPolicy(game, file.model) : playStrategy(game, file.strategy, name));
  const { default: policy } = await importFile(name);
  if (typeof policy === 'function') return () => reportWarnings(policy as Policy);
  throw new UsageError(
    `The default export of ${name} is not a policy. Write: export default (view, { actions }) => ...`,
  );
}

/** Prints a policy's warnings. A module or a strategy file may hold a policy from a solver that did not converge. */
function reportWarnings(policy: Policy): Policy {
  warningsOf(policy).forEach(warn);
  return policy;
}

const models = new WeakMap<Game, Model>();

/**
 * Trains the policy `train` for a command that plays on one thread. All its seats share the model. The seed is fixed, so
 * that a match that is taken up again meets the same bot.
 */
function trainedOnce(game: Game, games: number): Model {
  if (!models.has(game)) models.set(game, trainModel(game, { rng: createRng(1), games }).model);
  clearProgress();
  return models.get(game)!;
}

function bestPolicy(game: Game, maxStates: number | undefined): Policy {
  try {
    const { policy, converged, warnings } = game.hidden
      ? equilibriumFor(game, Infinity, maxStates)
      : solve(game, { maxStates, onProgress: reportStates });
    warnings.forEach(warn);
    if (!converged)
      warn(
        `${game.id} could not be solved in full, so "best" is only the best play that was found. See --best-states.`,
      );
    return policy;
  } catch (thrown) {
    // The library's `maxStates` is usually the flag --max-states, but the policy "best" is limited by --best-states.
    const { message } = failureOf(thrown);
    if (!codeOf(thrown) || !message.includes('raise --max-states')) throw thrown;
    throw new UsageError(message.replace('raise --max-states', 'raise --best-states'));
  }
}

/** How long tree search may think about a move. */
interface TimeBudget {
  readonly seconds: number;
}

/**
 * The search tree grows with each iteration, so a timed search also needs a limit on iterations to bound its memory.
 */
const MAX_ITERATIONS = 1_000_000;

/** Makes a tree search policy that thinks about each move for a fixed time. */
function timedSearch(game: Game, budget: TimeBudget, options: TreeSearchOptions): Policy {
  warn('With --think, "search" goes by the clock, so this run is not repeatable. --iterations gives one that is.');
  let deadline = 0;
  const shouldStop = (): boolean => performance.now() >= deadline;
  const search = reportWarnings(treeSearch(game, { ...options, iterations: MAX_ITERATIONS, shouldStop }));
  const policy: Policy = (view, context) => {
    deadline = performance.now() + 1000 * budget.seconds;
    return search(view, context);
  };
  // A simulation identifies a policy by its `toString`, so naming the budget keeps runs with different budgets from
  // being merged.
  return Object.assign(policy, { toString: () => `search for ${budget.seconds} seconds a move` });
}

const equilibria = new WeakMap<Game, Equilibrium>();

/**
 * Returns a game's equilibrium, or the best strategy found in the time allowed. A converged equilibrium is cached, so
 * that bots and hints share it.
 */
export function equilibriumFor(game: Game, milliseconds = Infinity, maxStates?: number): Equilibrium {
  const deadline = performance.now() + milliseconds;
  const solved =
    equilibria.get(game) ??
    equilibrium(game, {
      maxStates,
      onProgress(progress) {
        reportHistories(progress);
        return performance.now() < deadline;
      },
    });
  clearProgress();
  solved.warnings.forEach(warn);
  if (solved.converged) equilibria.set(game, solved);
  return solved;
}

/** Whether a policy's name is the path of a strategy file. */
export async function namesStrategyFile(module: GameModule, name: string): Promise<boolean> {
  const file = await fileNamed(module, name);
  return file !== undefined && 'strategy' in file;
}

/** Returns the fingerprints of the models that will play, from files or from training. */
export async function modelHashes(module: GameModule, flags: PolicyFlags): Promise<string[]> {
  const hashes: string[] = [];
  for (const name of namesInPlay(module, flags)) {
    const file = meansTraining(module, name) ? { model: flags.model! } : await fileNamed(module, name);
    if (file && 'model' in file) hashes.push(file.model.hash);
  }
  return new Set(hashes).size === 1 ? [hashes[0]!] : hashes;
}

/** What `solve --out` writes. `strategyPolicy` checks the rest of it. */
interface Strategy {
  readonly rollstep?: unknown;
  readonly hash?: string;
}

type PolicyFile = { readonly strategy: Strategy } | { readonly model: Model };

/** Reads the strategy or model that a policy's name stands for, if it is not a built-in or exported policy or a module. */
async function fileNamed(module: GameModule, name: string): Promise<PolicyFile | undefined> {
  const isBuiltIn = name === 'train' ? meansTraining(module, name) : BUILT_IN.includes(name);
  return isBuiltIn || Object.hasOwn(module.policies, name) || !existsSync(name) ? undefined : readPolicyFile(name);
}

/** Reads a file that `solve --out` or `train --out` wrote. Returns undefined if the path is a module. */
async function readPolicyFile(path: string): Promise<PolicyFile | undefined> {
  if (isModuleName(path)) return undefined;
  const text = await readText(path, LOG_LIMITS.characters);
  if (extname(path) === '' && !/^\s*\{\s*"/.test(text)) return undefined;
  refuseOtherKind(path, text, 'a strategy or a model', 'strategy', 'model');
  const mayBeLarge = /"rollstep"\s*:\s*"strategy"|"model"\s*:\s*"rollstep"/.test(text);
  const json = (mayBeLarge ? parseLargeJsonFile : parseJsonFile)(path, text);
  if (isModelJson(json)) return { model: modelOf(json, path) };
  if ((json as Strategy | null)?.rollstep === 'strategy') return { strategy: json as Strategy };
  throw new UsageError(
    `${path} is not a strategy or a model. Write one with rollstep solve --out or rollstep train --out.`,
  );
}

/** Makes a strategy's policy. A strategy that is damaged, or that belongs to another game or config, is refused. */
function playStrategy(game: Game, strategy: Strategy, path: string): Policy {
  try {
    // A simulation identifies a policy by its `toString`, and all strategies have the same source code, so the hash
    // tells them apart.
    return Object.assign(strategyPolicy(game, strategy), { toString: () => `strategy ${strategy.hash}` });
  } catch (thrown) {
    throw codeOf(thrown) === 'invalid-argument' ? new UsageError(`${path}: ${messageOf(thrown)}`) : thrown;
  }
}
