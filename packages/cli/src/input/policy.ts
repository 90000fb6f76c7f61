// The flags that choose policies, and the loading of a policy from its name. A name is one of the module's policies,
// `random`, `best`, `search`, or the path of a module or a strategy file.
import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Game, Policy } from 'rollstep';
import {
  type Equilibrium,
  equilibrium,
  randomPolicy,
  solve,
  strategyPolicy,
  type TreeSearchOptions,
  treeSearch,
} from 'rollstep/analysis';
import { warningsOf } from 'rollstep/internal';
import { LOG_LIMITS } from 'rollstep/replay';
import { codeOf, failureOf, messageOf, UsageError } from '../failure.js';
import { count, reportHistories, reportStates } from '../output/figures.js';
import { clearProgress, warn } from '../output/terminal.js';
import { isModuleName, readText, refuseOtherKind } from './files.js';
import { type GameModule, importFile } from './game-module.js';
import { parseJsonFile, parseLargeJsonFile } from './json-file.js';
import { each, wholeFrom } from './values.js';

export interface SearchFlags {
  /** The budget for each move of `search`: a count from `--iterations`, or a time from `--think`. */
  readonly iterations?: number | TimeBudget | undefined;
  readonly rollout?: string | undefined;
  /** The most states that the policy `best` may explore. */
  readonly bestStates?: number | undefined;
}

export interface PolicyFlags extends SearchFlags {
  readonly policy?: readonly string[] | undefined;
}

export const POLICY_NAMES = "random, search, best, one of the game's policies, or the path of a module or a strategy";

export function addSearchFlags(command: Command): Command {
  return command
    .option('--iterations <n>', 'for the policy "search": games played out a move (default: 1000)', wholeFrom(1))
    .addOption(
      new Option('--think <seconds>', 'for the policy "search": time a move instead; such a run is not repeatable')
        .argParser(seconds)
        .conflicts('iterations'),
    )
    .option('--rollout <policy>', 'for the policy "search": how they are played (default: random)')
    .option('--best-states <n>', 'for the policy "best": the most states to solve (default: 2000000)', wholeFrom(1))
    .hook('preAction', () => {
      const flags = command.opts<PolicyFlags & { think?: TimeBudget; bot?: [seat: string, policy: string][] }>();
      const { think, policy = [], bot = [] } = flags;
      const names = [...policy, ...bot.map(([, name]) => name)];
      const searches = names.includes('search');
      if (flags.bestStates !== undefined && ![...names, flags.rollout].includes('best'))
        warn('--best-states does nothing, since no seat plays "best".');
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

/**
 * Loads the policies that `--policy` names, and returns a function that makes one for each seat. The function takes the
 * configured game, because best play depends on the config.
 */
export async function loadPolicies(module: GameModule, flags: PolicyFlags): Promise<(game: Game) => Policy[]> {
  const names = flags.policy ?? ['random'];
  const makers = await Promise.all(names.map((name) => loadPolicy(module, name, flags)));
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
  { iterations, rollout = 'random', bestStates }: SearchFlags,
): Promise<(game: Game) => Policy> {
  if (Object.hasOwn(module.policies, name)) return () => reportWarnings(module.policies[name]!);
  if (name === 'random') return () => randomPolicy;
  if (name === 'best') return (game) => bestPolicy(game, bestStates);
  if (name === 'search') {
    if (module.game.hidden && !module.sample) {
      throw new UsageError(
        `${module.game.id} has hidden information, so "search" needs its module to export sample(view, context), which makes up a state that fits a view.`,
      );
    }
    const rolloutFor = await loadPolicy(module, rollout, { bestStates });
    return (game) => {
      const options = { rollout: rolloutFor(game), sample: module.sample };
      if (typeof iterations === 'object') return timedSearch(game, iterations, options);
      return treeSearch(game, { ...options, iterations });
    };
  }
  if (!existsSync(name)) {
    const known = ['random', 'search', 'best', ...Object.keys(module.policies)].join(', ');
    throw new UsageError(`There is no policy "${name}". Name one of ${known}, or the path of a module or a strategy.`);
  }
  const strategy = await loadStrategy(name);
  if (strategy) return (game) => reportWarnings(strategy(game));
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

/** Parses the value of `--think`. */
function seconds(text: string): TimeBudget {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) > 0) return { seconds: Number(text) };
  throw new InvalidArgumentError('Expected a number of seconds above 0, such as 0.5.');
}

/** Makes a tree search policy that thinks about each move for a fixed time. */
function timedSearch(game: Game, budget: TimeBudget, options: TreeSearchOptions): Policy {
  warn('With --think, "search" goes by the clock, so this run is not repeatable. --iterations gives one that is.');
  let deadline = 0;
  const shouldStop = (): boolean => performance.now() >= deadline;
  const search = treeSearch(game, { ...options, iterations: MAX_ITERATIONS, shouldStop });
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

/**
 * Whether a policy's name is the path of a strategy file. A built-in or exported policy takes precedence over a file of
 * the same name.
 */
export async function namesStrategyFile({ policies }: GameModule, name: string): Promise<boolean> {
  if (['random', 'search', 'best', ...Object.keys(policies)].includes(name) || !existsSync(name)) return false;
  return (await loadStrategy(name)) !== undefined;
}

/**
 * Reads a strategy file that `solve --out` wrote, and returns a function that makes its policy for a game with the
 * matching config. Returns undefined if the path is a module.
 */
async function loadStrategy(path: string): Promise<((game: Game) => Policy) | undefined> {
  if (isModuleName(path)) return undefined;
  const text = await readText(path, LOG_LIMITS.characters);
  if (extname(path) === '' && !/^\s*\{\s*"/.test(text)) return undefined;
  refuseOtherKind(path, text, 'a strategy', 'strategy');
  const parse = /"rollstep"\s*:\s*"strategy"/.test(text) ? parseLargeJsonFile : parseJsonFile;
  const strategy = parse(path, text) as { rollstep?: unknown; hash?: string } | null;
  if (strategy?.rollstep !== 'strategy')
    throw new UsageError(`${path} is not a strategy. Write one with rollstep solve --out.`);

  return (game) => {
    try {
      // A simulation identifies a policy by its `toString`, and all strategies have the same source code, so the hash
      // tells them apart.
      return Object.assign(strategyPolicy(game, strategy), { toString: () => `strategy ${strategy.hash}` });
    } catch (thrown) {
      throw codeOf(thrown) === 'invalid-argument' ? new UsageError(`${path}: ${messageOf(thrown)}`) : thrown;
    }
  };
}
