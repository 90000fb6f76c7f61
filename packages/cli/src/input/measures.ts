import { createRng, type Game, type Json } from 'rollstep';
import { randomPolicy, simulate } from 'rollstep/analysis';
import { note } from '../output/terminal.js';
import { UsageError } from '../usage-error.js';
import type { GameModule } from './game-module.js';

type Measure = (state: unknown, config: unknown) => Json;

/** What `--of` names: one of the module's measures, or else `steps` or seat 0's `score`. */
export function measureNamed({ game, measures }: GameModule, name: string): Measure | 'steps' {
  if (measures && Object.hasOwn(measures, name)) return measures[name]!;
  if (name === 'steps') return name;
  if (name === 'score') return (state) => game.outcome(state)!.scores[0]!;
  const known = new Set(['steps', 'score', ...Object.keys(measures ?? {})]);
  throw new UsageError(
    `--of: there is no measure "${name}". Name one of ${[...known].join(', ')}, or add it to the module's export "measures".`,
  );
}

/** The types of value that a measure gives in a few random games. `null` counts as a number. */
export function typesOf(game: Game, measure: Measure): Set<string> {
  const types = new Set<string>();
  function probe(state: unknown, config: unknown): number {
    types.add(typeof (measure(state, config) ?? 0));
    return 0;
  }
  try {
    simulate(game, { policy: randomPolicy, rng: createRng(1), games: 20, maxSteps: 1000, measures: { probe } });
  } catch {
    // If the run itself meets this fault, it tells of it.
  }
  return types;
}

/** The names of the measures that can have a mean, since they give only numbers or only booleans. */
export function numericMeasures({ game, measures }: GameModule): string[] {
  return Object.entries<Measure>(measures ?? {}).flatMap(([name, measure]) => {
    const [type = 'number', ...others] = typesOf(game, measure);
    if (others.length === 0 && (type === 'number' || type === 'boolean')) return [name];
    note(`The measure "${name}" gives no number, so it has no mean. Use rollstep odds --of to see its values.`);
    return [];
  });
}
