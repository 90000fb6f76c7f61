// `odds --of`: the distribution of a measure.
import type { Policy } from 'rollstep';
import { type Distribution, distribution, visits } from 'rollstep/analysis';
import { shortfallOf } from 'rollstep/internal';
import { type ExactFlags, withExactOptions } from '../input/exact.js';
import { createFile } from '../input/files.js';
import { measureNamed } from '../input/measures.js';
import type { ModuleWithStart } from '../input/start-state.js';
import { barChart } from '../output/bar-chart.js';
import { distributionCsv, distributionText } from '../output/distribution.js';
import { causeOf } from '../output/figures.js';
import { quantilesOf } from '../output/quantiles.js';
import { note, print, printJson } from '../output/terminal.js';
import { UsageError } from '../usage-error.js';

/** The flags that choose a distribution, and how it is shown. */
export interface DistributionFlags extends ExactFlags {
  readonly of?: string;
  readonly visits?: boolean;
  readonly csv?: boolean;
  readonly svg?: string;
}

/** Checks the flags at once, and gives the function that works out the distribution and prints it. */
export function distributionPrinter(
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
