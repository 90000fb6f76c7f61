import { badOption } from '../../../engine/check-option.js';
import type { Warned } from '../../../engine/policy-warnings.js';
import type { Runner } from '../../../engine/runner.js';
import { canonical } from '../../../json/canonical.js';
import { isRecord, type Json } from '../../../json/json.js';
import { sortedJson } from '../../../json/order.js';

/** The values that something can take, each with its chance. */
export interface Distribution extends Warned {
  /** Numbers by size, then all else by its JSON text. */
  readonly values: readonly { readonly value: Json; readonly chance: number }[];
  /** What the chances leave of 1. */
  readonly missing: number;
  /** The mean of `values` alone, or `null` unless all are numbers. */
  readonly mean: number | null;
  /** Whether the chances, all together, are within the tolerance of the true ones. */
  readonly converged: boolean;
}

/** Deeper than this, a value is taken to contain itself. */
const MAX_DEPTH = 200;

/** A user's measure as a function to canonical JSON. The measure gets a copy of the state, and must give JSON. */
export function labelling(
  caller: string,
  runner: Runner,
  measure: (state: unknown, config: unknown) => unknown,
): (state: unknown) => string {
  return (state) => {
    const value = measure(runner.copy.run(state), runner.config);
    if (!isJson(value, 0)) throw badOption(`What ${caller}'s of returns`, 'JSON, with finite numbers', value);
    return typeof value === 'object' ? canonical(value) : JSON.stringify(value);
  };
}

function isJson(value: unknown, depth: number): boolean {
  if (typeof value !== 'object')
    return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  if (value === null) return true;
  if (depth === MAX_DEPTH) return false;
  if (Array.isArray(value)) return Array.from(value).every((item) => isJson(item, depth + 1));
  return isRecord(value) && Object.values(value).every((part) => part === undefined || isJson(part, depth + 1));
}

/** Adds up weights by label, to be scaled into a distribution. */
export class Tally {
  private readonly weights = new Map<string, number>();

  add(label: string, weight: number): void {
    if (weight > 0) this.weights.set(label, (this.weights.get(label) ?? 0) + weight);
  }

  /** `absent` is the weight that belongs to no known value. */
  distribution(absent: number, converged: boolean): Distribution {
    if (this.weights.size === 0) return { values: [], missing: 1, mean: null, converged };
    const byValue = new Map(Array.from(this.weights, ([label, weight]) => [JSON.parse(label) as Json, weight]));
    const entries = sortedJson([...byValue.keys()]).map((value) => ({ value, weight: byValue.get(value)! }));
    const known = entries.reduce((sum, { weight }) => sum + weight, 0);
    const isNumeric = entries.every(({ value }) => typeof value === 'number');
    return {
      values: entries.map(({ value, weight }) => ({ value, chance: weight / (known + absent) })),
      missing: absent / (known + absent),
      mean: isNumeric
        ? entries.reduce((sum, { value, weight }) => sum + (weight / known) * (value as number), 0)
        : null,
      converged,
    };
  }
}
