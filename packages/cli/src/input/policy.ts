import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Game, Policy } from 'rollstep';
import { randomPolicy, solve, treeSearch } from 'rollstep/analysis';
import { warningsOf } from 'rollstep/internal';
import { codeOf, failureOf } from '../failure.js';
import { count, reportStates } from '../output/figures.js';
import { warn } from '../output/terminal.js';
import { UsageError } from '../usage-error.js';
import { equilibriumFor } from './equilibria.js';
import { type GameModule, importFile } from './game-module.js';
import { loadStrategy } from './strategy-file.js';
import { seconds, type TimeBudget, timedSearch } from './timed-search.js';
import { each, wholeFrom } from './values.js';

export interface SearchFlags {
  /** A count from `--iterations`, or as many as fit in the time of `--think`. */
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

/** Finds the named policies. They are made for a config, since best play depends on it. */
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

export async function loadPolicy(
  module: GameModule,
  name: string,
  { iterations, rollout = 'random', bestStates }: SearchFlags,
): Promise<(game: Game) => Policy> {
  if (Object.hasOwn(module.policies, name)) return () => withWarningsTold(module.policies[name]!);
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
  if (strategy) return (game) => withWarningsTold(strategy(game));
  const { default: policy } = await importFile(name);
  if (typeof policy === 'function') return () => withWarningsTold(policy as Policy);
  throw new UsageError(
    `The default export of ${name} is not a policy. Write: export default (view, { actions }) => ...`,
  );
}

/** A module or a strategy may hold a policy from a solver that did not converge. */
function withWarningsTold(policy: Policy): Policy {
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
    // Elsewhere the library's maxStates is --max-states, which does not limit this work.
    const { message } = failureOf(thrown);
    if (!codeOf(thrown) || !message.includes('raise --max-states')) throw thrown;
    throw new UsageError(message.replace('raise --max-states', 'raise --best-states'));
  }
}
