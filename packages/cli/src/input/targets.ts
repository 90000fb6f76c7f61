import { InvalidArgumentError } from 'commander';
import type { FitOptions } from 'rollstep/analysis';
import { UsageError } from '../usage-error.js';
import { amount, assignment } from './values.js';

/** One `--target` of `fit`, under the name that its figure has. */
export type NamedTarget = readonly [name: string, value: number];

const RESULT = 'results.';

/** `score=12`, `steps=5`, or a result's rate: `won=70%`, or `results.score=70%` where the name is taken. */
export function namedTarget(text: string): NamedTarget {
  if (!text.includes('='))
    throw new InvalidArgumentError(`Name what it is a target for, as in score=${text}, or won=${text} for a result.`);
  const [name, figure] = assignment(text);
  const { value, isPercentage } = amount(figure);
  if (name === 'score') return [name, value];
  if (name === 'steps' || name === 'meanSteps') {
    if (value >= 0 && !isPercentage) return ['meanSteps', value];
    throw new InvalidArgumentError('Expected a number of steps, such as steps=5.');
  }
  if (value >= 0 && value <= 1) return [name.startsWith(RESULT) ? name : RESULT + name, value];
  throw new InvalidArgumentError(`Expected score, steps, or a result with a rate from 0 to 1, such as ${name}=70%.`);
}

export function targetsOf(named: readonly NamedTarget[]): FitOptions['targets'] {
  const byName = new Map(named);
  if (byName.size < named.length) throw new UsageError('--target names the same figure twice.');
  const rates = named.filter(([name]) => name.startsWith(RESULT));
  const results = Object.fromEntries(rates.map(([name, rate]) => [name.slice(RESULT.length), rate]));
  return { score: byName.get('score'), meanSteps: byName.get('meanSteps'), results };
}
