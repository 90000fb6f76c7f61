import { type Command, Option } from 'commander';
import { type Evaluation, evaluate } from 'rollstep/analysis';
import { shortfallOf } from 'rollstep/internal';
import { addExactFlags, withExactOptions } from '../input/exact.js';
import { createFile } from '../input/files.js';
import { addPolicyFlags, loadPolicies, type PolicyFlags, policyTitle } from '../input/policy.js';
import { gameCommand } from '../input/settings.js';
import { loadWithStart } from '../input/start-state.js';
import { barChart } from '../output/bar-chart.js';
import { convergence, showBounds } from '../output/figures.js';
import { checkChartPath } from '../output/save-file.js';
import { csv, table } from '../output/table.js';
import { print, printJson, warn } from '../output/terminal.js';
import { UsageError } from '../usage-error.js';
import { exploitsOf, printExploits } from './odds-exploit.js';
import { type DistributionFlags, distributionPrinter } from './odds-of.js';

export function oddsCommand(program: Command): void {
  const examples = [
    'dragon --policy attack --fractions',
    'dragon --policy attack --of steps --svg lengths.svg',
    'dungeon --set boss=null --policy shortest --json',
    './kuhn-poker.ts --policy strategy.json --exploit',
    './my-game.ts --policy ./my-bot.ts --visits --of square',
  ];
  const command = gameCommand(program, 'odds', "a policy's exact chance of each result, or of each value", examples);
  addExactFlags(addPolicyFlags(command))
    .addOption(
      new Option(
        '--of <measure>',
        "the chance of each value of steps, score or one of the module's measures",
      ).conflicts('fractions'),
    )
    .option('--visits', 'with --of: measure every state in which a seat acts, not only the last')
    .addOption(
      new Option('--exploit', "each seat's best response to the policy, beside what the policy gets").conflicts([
        'of',
        'visits',
        'fractions',
        'svg',
      ]),
    )
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .option('--svg <file>', 'draw a chart into a new file');

  command.action(async (name: string, flags: DistributionFlags & PolicyFlags & { exploit?: boolean }) => {
    const module = await loadWithStart(name, flags);
    const searches = flags.policy?.includes('search') && !Object.hasOwn(module.policies, 'search');
    if (searches)
      throw new UsageError('The policy "search" has too many branches for exact odds. Use rollstep simulate.');
    checkChartPath(flags.svg);
    const { game } = module;
    const title = `${game.id}, played by ${policyTitle(flags)}`;
    const printDistribution = (flags.of !== undefined || flags.visits) && distributionPrinter(module, flags, title);
    const policy = (await loadPolicies(module, flags))(game);
    if (printDistribution) return printDistribution(policy);
    if (flags.exploit) {
      const seats = withExactOptions(module.start, flags, (options) => exploitsOf(game, policy, options));
      return printExploits(seats, flags, title);
    }

    const { fractions } = flags;
    const evaluation = withExactOptions(module.start, flags, (options) =>
      evaluate(game, policy, { ...options, fractions }),
    );
    if (flags.json) printJson(evaluation);
    else if (flags.csv) {
      print(asCsv(evaluation));
      evaluation.warnings.forEach(warn);
    } else {
      print(`${title}\n\n${tell(evaluation, game.seats)}`);
      for (const warning of evaluation.warnings) print(`\nWarning: ${warning}`);
    }
    if (flags.svg !== undefined) createFile(flags.svg, asChart(evaluation, title));
  });
}

function tell(evaluation: Evaluation, seats: number): string {
  const { results, score, meanSteps, fractions } = evaluation;
  const rows = Object.keys(results)
    .toSorted()
    .map((result) => [result, showBounds(results[result]!), ...(fractions ? [fractions.results[result]!] : [])]);
  return [
    table([['result', 'chance', ...(fractions ? ['exactly'] : [])], ...rows]),
    `\nExpected score${seats > 1 ? ' of seat 0' : ''}: ${showBounds(score)}${fractions ? `, exactly ${fractions.score}` : ''}`,
    `Expected length: ${meanSteps === null ? 'unknown, since play may not end, or was not followed to every end' : `${meanSteps.toFixed(2)} steps`}`,
    convergence(evaluation, shortfallOf(evaluation)),
  ].join('\n');
}

/** A fraction takes two columns, since a spreadsheet would read 4/7 as a date. */
function asCsv({ results, fractions }: Evaluation): string {
  const rows = Object.keys(results)
    .toSorted()
    .map((result) => {
      const [numerator = '', denominator = '1'] = fractions?.results[result]?.split('/') ?? [];
      return [result, results[result]!.lower, results[result]!.upper, ...(fractions ? [numerator, denominator] : [])];
    });
  return csv([['result', 'lower', 'upper', ...(fractions ? ['numerator', 'denominator'] : [])], ...rows]);
}

function asChart({ results }: Evaluation, title: string): string {
  const values = Object.keys(results)
    .toSorted()
    .map((value) => ({ value, chance: results[value]!.lower }));
  const rest = values.reduce((left, { chance }) => left - chance, 1);
  return barChart({ values, missing: rest > 1e-9 ? rest : 0 }, `${title}: chance`, 'result');
}
