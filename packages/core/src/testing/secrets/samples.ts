// Deterministic samples of a game's actions and states. The secrets law tries the actions to see whether a refusal
// leaks a secret, and uses the states to see how a choice behaves in other games.

import type { Rules } from '../../game/rules.js';
import { parseAction, runOnDraft, runSetup } from '../../game/step.js';
import { canonical } from '../../json/canonical.js';
import { frozenCopy } from '../../json/copy.js';
import { isRecord } from '../../json/tree.js';
import { rollingWith } from '../../random/call.js';
import { createDice } from '../../random/dice.js';
import { createRng, openRng } from '../../random/rng.js';
import type { Schema } from '../../validation/schema.js';
import { recordDraws } from '../recording.js';
import { attempt } from '../violation.js';
import { inputSchemaOf, type JsonSchema } from './json-schema.js';

const MAX_VALUES = 32;
/** No string or list is made longer than this, whatever its schema demands. */
const MAX_LENGTH = 1000;
/** Sampled numbers lie this many increments above the start of their range. */
const OFFSETS = [0, 1, 2, 3, 5, 9, 99];

/**
 * Samples actions that a seat might try. Some are listed by the rules, and some are generated from the schema, since an
 * action that is refused may never be listed.
 */
export function sampleActions(rules: Rules, schema: Schema): unknown[] {
  const parsed = valuesOf(inputSchemaOf(schema)).flatMap((value) => {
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

/** Takes up to `most` of the values, at even intervals. */
function spread<Value>(values: readonly Value[], most = MAX_VALUES): Value[] {
  const length = Math.min(values.length, most);
  return Array.from({ length }, (_, index) => values[Math.floor((index * values.length) / length)]!);
}

/** Generates values of roughly the shape that a JSON Schema describes. `sampleActions` drops those that are invalid. */
function valuesOf(schema: JsonSchema): unknown[] {
  const inner = (part: unknown): unknown[] => valuesOf(isRecord(part) ? part : {});
  if ('const' in schema) return [schema.const];
  if (schema.enum) return schema.enum;
  if (schema.allOf) return combinations(schema.allOf.map(inner)).flatMap(intersect);
  const forms =
    schema.anyOf ?? schema.oneOf ?? (Array.isArray(schema.type) && schema.type.map((type) => ({ ...schema, type })));
  if (forms) return forms.flatMap((form) => spread(distinct(inner(form)), Math.ceil(MAX_VALUES / forms.length)));

  switch (schema.type) {
    case 'null':
      return [null];
    case 'boolean':
      return [false, true];
    case 'string':
      return ['a'.repeat(lengthFrom(schema.minLength))];
    case 'integer':
    case 'number':
      return numbersOf(schema);
    case 'array': {
      if (schema.prefixItems) return combinations(schema.prefixItems.map(inner));
      const length = lengthFrom(schema.minItems);
      return [[], ...inner(schema.items).map((item) => Array.from({ length }, () => item))];
    }
    case 'object': {
      // A record has no fields of its own, so its keys are sampled as well.
      const { properties, additionalProperties, propertyNames = { type: 'string' } } = schema;
      const keys = properties ? Object.keys(properties) : inner(propertyNames).map(String);
      const columns = keys.map((key) => inner(properties ? properties[key] : additionalProperties));
      return combinations(columns).map((row) =>
        Object.fromEntries(keys.map((key, index) => [key, row[index]]).filter(([, value]) => value !== undefined)),
      );
    }
    default:
      return [undefined];
  }
}

function lengthFrom(least = 0): number {
  return Math.min(Math.max(least, 1), MAX_LENGTH);
}

/** Candidates for an intersection, given a value for each of its sides. */
function intersect(sides: unknown[]): unknown[] {
  return sides.every(isRecord) ? [Object.assign({}, ...sides)] : sides;
}

/**
 * Samples numbers near the schema's lower bound, or near 0 if that bound is far below 0. None exceeds the upper bound.
 */
function numbersOf(schema: JsonSchema): number[] {
  const bound = (value: unknown, none: number): number => (typeof value === 'number' ? value : none);
  const [above, below] = [bound(schema.exclusiveMinimum, -Infinity), bound(schema.exclusiveMaximum, Infinity)];
  const low = Math.max(bound(schema.minimum, -Infinity), above);
  const high = Math.min(bound(schema.maximum, Infinity), below);
  if (low === high) return [low];
  const step = schema.multipleOf ?? (schema.type === 'integer' || high - low > 2 ? 1 : (high - low) / 4);

  // `first`, `last` and `from` are counted in multiples of `step`.
  const first = Math.max(Math.ceil(low / step), Math.floor(above / step) + 1);
  const last = Math.min(Math.floor(high / step), Math.ceil(below / step) - 1);
  const from = first > -1000 ? first : Math.max(first, Math.min(0, last - OFFSETS.at(-1)!));
  // Adding 0 turns a negative zero into the one that JSON can hold.
  return OFFSETS.map((offset) => Math.min(from + offset, last) * step + 0);
}

/** A bounded sample of the Cartesian product: rows that take one value from each column. */
function combinations(columns: unknown[][]): unknown[][] {
  return columns.reduce<unknown[][]>(
    (rows, column) => spread(rows.flatMap((row) => distinct(column).map((value) => [...row, value]))),
    [[]],
  );
}

const GAMES = 24;
const MAX_STEPS = 40;

const samples = new WeakMap<Rules, unknown[]>();

/** Returns unfinished states from a few random games. The seed is fixed, so the states are the same every time. */
export function sampleStates(rules: Rules): readonly unknown[] {
  const states = samples.get(rules) ?? [];
  if (samples.has(rules)) return states;
  samples.set(rules, states);
  const stream = openRng(createRng(0));
  for (let game = 0; game < GAMES; game++) {
    const dice = createDice(recordDraws(rollingWith(stream), []));
    attempt(() => {
      let { state } = runSetup(rules, dice);
      for (let step = 0; step < MAX_STEPS && !rules.outcome(state); step++) {
        const seat = rules.namesSeats ? dice.pick(rules.actors(state)) : undefined;
        const action = dice.pick(rules.actions(state, seat));
        states.push(state);
        ({ state } = runOnDraft(rules, state, action, dice, seat));
      }
    });
  }
  return states;
}
