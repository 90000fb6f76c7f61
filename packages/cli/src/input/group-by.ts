import { createRng, type Json } from 'rollstep';
import { randomPolicy, simulate } from 'rollstep/analysis';
import { canonical } from 'rollstep/internal';
import { UsageError } from '../usage-error.js';
import type { GameModule } from './game-module.js';
import { numericMeasures } from './measures.js';

/** The `groupBy` that `--group-by` names: the measure's value if it is text, and otherwise its JSON. */
export function groupByNamed(
  { game, measures = {} }: GameModule,
  name: string,
): (state: unknown, config: unknown) => string {
  if (!Object.hasOwn(measures ?? {}, name)) {
    const known = Object.keys(measures ?? {});
    const choice = known.length > 0 ? `Name one of ${known.join(', ')}, or add` : 'Add';
    throw new UsageError(
      `--group-by: ${game.id} has no measure "${name}". ${choice} it to the module's export "measures".`,
    );
  }
  const measure: (state: unknown, config: unknown) => Json = measures[name]!;
  const groupBy = (state: unknown, config: unknown): string => {
    const value = measure(state, config);
    if (typeof value === 'string') return value;
    if (value === undefined)
      throw new UsageError(`--group-by: the measure "${name}" gave undefined. Give null for none.`);
    if (typeof value !== 'object') return String(value);
    JSON.stringify(value, refuseUnlessPlain);
    return canonical(value);
  };
  // A run knows its functions by their source, and what matters here is the measure's.
  return Object.assign(groupBy, { toString: () => String(measure) });
}

/** JSON writes every Set, Map and promise as `{}`, which would put all games in one group. */
function refuseUnlessPlain(_: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  if (Object.prototype.toString.call(value) === '[object Object]') return value;
  throw new UsageError('--group-by: the measure must give plain JSON, and no Set, Map or promise.');
}

/** The measures to take the mean of. The one that names the groups is left out in silence if it is not always a number. */
export function measuresBeside(module: GameModule, groupBy: string | undefined): string[] {
  if (groupBy === undefined) return numericMeasures(module);
  const { [groupBy]: grouping, ...others } = module.measures!;
  const names = numericMeasures({ ...module, measures: others });
  try {
    simulate(module.game, {
      policy: randomPolicy,
      rng: createRng(1),
      games: 20,
      maxSteps: 1000,
      measures: { grouping: grouping! },
    });
    return [...names, groupBy];
  } catch {
    return names;
  }
}
