import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Game, Policy } from 'rollstep';
import { randomPolicy, solve, treeSearch } from 'rollstep/analysis';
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
    .hook('preAction', () => {
      const flags = command.opts<PolicyFlags & { think?: TimeBudget; bot?: [seat: string, policy: string][] }>();
      const { think, policy = [], bot = [] } = flags;
      const searches = [...policy, ...bot.map(([, name]) => name)].includes('search');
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
  { iterations, rollout = 'random' }: SearchFlags,
): Promise<(game: Game) => Policy> {
  if (Object.hasOwn(module.policies, name)) return () => module.policies[name]!;
  if (name === 'random') return () => randomPolicy;
  if (name === 'best') return bestPolicy;
  if (name === 'search') {
    if (module.game.hidden && !module.sample) {
      throw new UsageError(
        `${module.game.id} has hidden information, so "search" needs its module to export sample(view, context), which makes up a state that fits a view.`,
      );
    }
    const rolloutFor = await loadPolicy(module, rollout, {});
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
  if (strategy) return strategy;
  const { default: policy } = await importFile(name);
  if (typeof policy === 'function') return () => policy as Policy;
  throw new UsageError(
    `The default export of ${name} is not a policy. Write: export default (view, { actions }) => ...`,
  );
}

function bestPolicy(game: Game): Policy {
  const { policy, converged, warnings } = game.hidden
    ? equilibriumFor(game)
    : solve(game, { onProgress: reportStates });
  warnings.forEach(warn);
  if (!converged) warn(`${game.id} could not be solved in full, so "best" is only the best play that was found.`);
  return policy;
}
