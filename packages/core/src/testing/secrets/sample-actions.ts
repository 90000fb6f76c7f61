import type { $ZodTypes } from 'zod/v4/core';
import type { Rules } from '../../engine/rules.js';
import type { Schema } from '../../engine/schema.js';
import { parseAction } from '../../engine/step.js';
import { canonical } from '../../json/canonical.js';
import { frozenCopy } from '../../json/copy.js';
import { sampleStates } from './sample-states.js';

const MAX_VALUES = 32;
const MAX_DEPTH = 5;

/** Actions that a seat might try: some made from the schema, since a refused one may never be listed, and some listed. */
export function sampleActions(rules: Rules, schema: Schema): unknown[] {
  const parsed = valuesOf(schema, 0).flatMap((value) => {
    const action = parseAction(rules, value);
    return action.ok ? [action.value] : [];
  });
  const listed = spread(sampleStates(rules)).flatMap((state) =>
    rules.actors(state).flatMap((seat) => frozenCopy(spread(rules.actions(state, seat)))),
  );
  return distinct([...spread(parsed), ...spread(distinct(listed))]).map(frozenCopy);
}

function distinct(values: unknown[]): unknown[] {
  return [...new Map(values.map((value) => [canonical(value), value])).values()];
}

function spread<Value>(values: readonly Value[]): Value[] {
  const length = Math.min(values.length, MAX_VALUES);
  return Array.from({ length }, (_, index) => values[Math.floor((index * values.length) / length)]!);
}

/** Values of roughly the schema's form. Those that do not fit it are dropped afterwards. */
function valuesOf(schema: unknown, depth: number): unknown[] {
  if (depth > MAX_DEPTH) return [];
  const { def, values, bag } = (schema as $ZodTypes)._zod;
  if (values) return [...values];
  const inner = (part: unknown): unknown[] => valuesOf(part, depth + 1);
  switch (def.type) {
    case 'boolean':
      return [false, true];
    case 'string':
      return ['a'];
    case 'number': {
      const { minimum = -Infinity, maximum = Infinity } = bag as { minimum?: number; maximum?: number };
      const from = minimum > -1000 ? minimum : Math.min(0, maximum);
      return [0, 1, 2, 3, 5, 9, 99].map((offset) => Math.min(from + offset, maximum));
    }
    case 'union':
      return def.options.flatMap((option) =>
        distinct(inner(option)).slice(0, Math.ceil(MAX_VALUES / def.options.length)),
      );
    case 'array':
      return [[], ...inner(def.element).map((item) => [item])];
    case 'tuple':
      return combinations(def.items.map(inner));
    case 'object': {
      const keys = Object.keys(def.shape);
      const rows = combinations(keys.map((key) => inner(def.shape[key])));
      return rows.map((row) => Object.fromEntries(keys.map((key, index) => [key, row[index]])));
    }
    case 'pipe':
      return inner(def.in);
    case 'lazy':
      return inner(def.getter());
    default:
      return 'innerType' in def ? [...inner(def.innerType), def.type === 'nullable' ? null : undefined] : [undefined];
  }
}

function combinations(columns: unknown[][]): unknown[][] {
  return columns.reduce<unknown[][]>(
    (rows, column) => spread(rows.flatMap((row) => distinct(column).map((value) => [...row, value]))),
    [[]],
  );
}
