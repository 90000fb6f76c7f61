import type { Command } from 'commander';
import { evaluate } from 'rollstep/analysis';
import { addExactFlags, type ExactFlags, withExactOptions } from '../input/exact.js';
import { addPolicyFlags, loadPolicies, type PolicyFlags, policyTitle } from '../input/policy.js';
import { gameCommand } from '../input/settings.js';
import { loadWithStart } from '../input/start-state.js';
import { convergence, showBounds } from '../output/figures.js';
import { table } from '../output/table.js';
import { print, printJson } from '../output/terminal.js';
import { UsageError } from '../usage-error.js';

export function oddsCommand(program: Command): void {
  const examples = [
    'dragon --policy attack',
    'dungeon --set boss=null --policy shortest --json',
    './my-game.ts --policy ./my-bot.ts',
  ];
  const command = gameCommand(program, 'odds', "a policy's exact chance of each result", examples);
  addExactFlags(addPolicyFlags(command)).action(async (name: string, flags: ExactFlags & PolicyFlags) => {
    const module = await loadWithStart(name, flags);
    const searches = flags.policy?.includes('search') && !Object.hasOwn(module.policies, 'search');
    if (searches)
      throw new UsageError('The policy "search" has too many branches for exact odds. Use rollstep simulate.');
    const { game } = module;
    const policy = (await loadPolicies(module, flags))(game);
    const evaluation = withExactOptions(module.start, flags, (options) => evaluate(game, policy, options));
    if (flags.json) return printJson(evaluation);

    const { results, score, meanSteps } = evaluation;
    print(`${game.id}, played by ${policyTitle(flags)}\n`);
    const names = Object.keys(results).toSorted();
    print(table([['result', 'chance'], ...names.map((result) => [result, showBounds(results[result]!)])]));
    print(`\nExpected score${game.seats > 1 ? ' of seat 0' : ''}: ${showBounds(score)}`);
    print(
      `Expected length: ${meanSteps === null ? 'unknown, since play may not end, or was not followed to every end' : `${meanSteps.toFixed(2)} steps`}`,
    );
    print(convergence(evaluation));
  });
}
