// `rollstep odds` computes exact figures for a given policy. By default it gives the chance of each result. With `--of`
// it gives the distribution of a measure, and with `--exploit` it gives what each seat could gain by changing its play
// alone.
import { type Command, Option } from 'commander';
import type { Game, Policy } from 'rollstep';
import {
  type Bounds,
  bestResponse,
  type Distribution,
  distribution,
  type Evaluation,
  type ExactOptions,
  evaluate,
  visits,
} from 'rollstep/analysis';
import { shortfallOf, withShortfall } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { addExactFlags, type ExactFlags, withExactOptions } from '../input/exact.js';
import { createFile } from '../input/files.js';
import { measureNamed } from '../input/measures.js';
import { addPolicyFlags, loadPolicies, type PolicyFlags, policyTitle, usesSearch } from '../input/policy.js';
import { gameCommand } from '../input/settings.js';
import { loadWithStart, type ModuleWithStart } from '../input/start-state.js';
import { barChart } from '../output/bar-chart.js';
import { distributionCsv, distributionText, quantilesOf } from '../output/distribution.js';
import { causeOf, convergence, showBounds } from '../output/figures.js';
import { checkChartPath } from '../output/save-file.js';
import { csv, table } from '../output/table.js';
import { note, print, printJson, warn } from '../output/terminal.js';

/** The flags that choose a distribution and its output format. */
interface DistributionFlags extends ExactFlags {
  readonly of?: string;
  readonly visits?: boolean;
  readonly csv?: boolean;
  readonly svg?: string;
}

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
    if (usesSearch(module, flags))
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
      print(`${title}\n\n${evaluationText(evaluation, game.seats)}`);
      for (const warning of evaluation.warnings) print(`\nWarning: ${warning}`);
    }
    if (flags.svg !== undefined) createFile(flags.svg, asChart(evaluation, title));
  });
}

function evaluationText(evaluation: Evaluation, seats: number): string {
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

/** Formats the chances as CSV. A fraction takes two columns, because a spreadsheet would read 4/7 as a date. */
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

/**
 * Checks the flags of `--of` before any policy is loaded, and returns a function that computes and prints the
 * distribution.
 */
function distributionPrinter(
  module: ModuleWithStart,
  flags: DistributionFlags,
  title: string,
): (policy: Policy[]) => void {
  const { game, start, measures = {} } = module;
  const name = flags.of ?? '';
  if (flags.visits && !Object.hasOwn(measures, name)) {
    const known = Object.keys(measures).join(', ') || 'it exports none';
    throw new UsageError(`--visits needs --of to name one of the module's measures: ${known}.`);
  }
  const of = measureNamed(module, name);

  return (policy) => {
    const found = withExactOptions(start, flags, (options) =>
      flags.visits && of !== 'steps'
        ? visits(game, policy, { ...options, of })
        : distribution(game, policy, { ...options, of }),
    );
    const caveat = caveatOf(found, flags);
    if (flags.json) printJson({ ...found, quantiles: quantilesOf(found) });
    else if (flags.csv) print(distributionCsv(found));
    else print(`${title}\n\n${distributionText(found, [name, flags.visits ? 'visits' : 'chance'])}`);
    if (caveat && (flags.json || flags.csv)) note(caveat);
    else if (caveat) print(`\n${caveat}`);
    const subject = flags.visits ? `${found.converged ? '' : 'estimated '}share of visits` : 'chance';
    if (flags.svg !== undefined) createFile(flags.svg, barChart(found, `${title}: ${subject}`, name));
  };
}

/** Explains why a distribution is empty, incomplete or only an estimate, if it is. */
function caveatOf(found: Distribution, flags: DistributionFlags): string | undefined {
  const { converged, missing, values } = found;
  if (converged && flags.visits && values.length === 0)
    return 'There are no visits: the game is over before any seat acts.';
  if (converged) return missing > (flags.tolerance ?? 1e-9) ? 'What is missing is play that never ends.' : undefined;
  const shortfall = shortfallOf(found);
  const why = causeOf(shortfall);
  const caveat = flags.visits
    ? `These shares are estimates: ${why}.`
    : `Each chance is a lower bound: ${why}, and what is missing could have any value.`;
  return [caveat, ...shortfall.loops.map((warning) => `Warning: ${warning}`)].join('\n\n');
}

/** A seat's own expected score with its policy, and with its best response to the others' policies. */
interface Exploit {
  readonly seat: number;
  readonly score: Bounds;
  readonly bestResponse: Bounds;
  readonly gain: Bounds;
  readonly converged: boolean;
}

/**
 * Computes each seat's best response to the other seats' policies, and compares it with the score of the seat's own
 * policy.
 */
function exploitsOf(game: Game, policies: Policy[], options: ExactOptions): Exploit[] {
  const evaluation = evaluate(game, policies, options);
  evaluation.warnings.forEach(warn);
  return policies.map((_, seat) => {
    const best = bestResponse(game, policies, { ...options, seat });
    const { score, converged } = seat === 0 ? evaluation : scoreOf(game, policies, seat, options);
    const gain = {
      lower: Math.max(0, best.score.lower - score.upper),
      upper: Math.max(0, best.score.upper - score.lower),
    };
    const shortfall = shortfallOf(best.converged ? evaluation : best);
    shortfall.loops.filter((warning) => !evaluation.warnings.includes(warning)).forEach(warn);
    const exploit = { seat, score, bestResponse: best.score, gain, converged: converged && best.converged };
    return withShortfall(exploit, shortfall);
  });
}

/**
 * Bounds the expected score of any seat, since `evaluate` scores only seat 0. The bounds allow any score for play that
 * was not followed to its end.
 */
function scoreOf(
  game: Game,
  policies: Policy[],
  seat: number,
  options: ExactOptions,
): Pick<Exploit, 'score' | 'converged'> {
  const of = (state: unknown): number => game.outcome(state)!.scores[seat]!;
  const { values, missing, converged } = distribution(game, policies, { ...options, of });
  const known = values.reduce((sum, { value, chance }) => sum + Number(value) * chance, 0);
  const rounding = 1e-12 * values.reduce((sum, { value, chance }) => sum + Math.abs(Number(value)) * chance, 0);
  const [min, max] = game.scoreRange;
  const atEnd = (end: number): number => known + (missing > 0 ? missing * end : 0);
  return { score: { lower: atEnd(min) - rounding, upper: atEnd(max) + rounding }, converged };
}

/** Prints each seat's score, best response and gain as a table, as JSON or as CSV. */
function printExploits(seats: readonly Exploit[], flags: DistributionFlags, title: string): void {
  if (flags.json) return printJson({ seats });
  const columns = ['score', 'bestResponse', 'gain'] as const;
  if (flags.csv) {
    const rows = seats.map((row) => [row.seat, ...columns.flatMap((name) => [row[name].lower, row[name].upper])]);
    return print(csv([['seat', ...columns.flatMap((name) => [`${name}Lower`, `${name}Upper`])], ...rows]));
  }
  const rows = seats.map((row) => [String(row.seat), ...columns.map((name) => showBounds(row[name]))]);
  print(`${title}\n\n${table([['seat', 'its score', 'best response', 'gain'], ...rows])}`);
  const apart = seats.find(({ converged }) => !converged);
  if (apart) print(`\nThe bounds hold, but did not meet: ${causeOf(shortfallOf(apart))}.`);
}
