import { RollstepError } from '../error.js';
import { isRecord } from '../json/json.js';
import { show } from '../json/show.js';
import { isNearMiss } from '../near-miss.js';
import type { Definition } from './definition.js';
import type { Schema } from './schema.js';

type Expectation = readonly [description: string, holds: (value: unknown) => boolean];

const isFunction = (value: unknown): boolean => typeof value === 'function';
const optional = ([description, holds]: Expectation): Expectation => [
  description,
  (value) => value === undefined || holds(value),
];
const aFunction: Expectation = ['a function', isFunction];
const aSchema: Expectation = ['a zod schema', (value) => isFunction((value as Partial<Schema> | undefined)?.safeParse)];

const FIELDS: Record<keyof Definition, Expectation> = {
  id: ['a name', (value) => typeof value === 'string' && value !== ''],
  version: ['a whole number', (value) => Number.isSafeInteger(value) && (value as number) >= 0],
  config: optional(aSchema),
  state: aSchema,
  action: aSchema,
  event: optional(aSchema),
  seats: optional(['a number or a function', (value) => typeof value === 'number' || isFunction(value)]),
  setup: aFunction,
  apply: aFunction,
  actions: aFunction,
  outcome: aFunction,
  refuse: optional(aFunction),
  actor: optional(aFunction),
  actors: optional(aFunction),
  anytime: optional(aFunction),
  migrate: optional([
    'an object of functions, each under the version that it migrates from',
    (value) => isRecord(value) && Object.entries(value).every(([from, to]) => /^\d+$/.test(from) && isFunction(to)),
  ]),
  hidden: optional([
    'an object with both functions, view and viewEvent, and perhaps the functions viewAction and undoable',
    (value) =>
      isRecord(value) &&
      isFunction(value.view) &&
      isFunction(value.viewEvent) &&
      ['viewAction', 'undoable'].every(
        (name) => optional(aFunction)[1](value[name]) && !Object.keys(value).some((key) => isNearMiss(key, name)),
      ),
  ]),
  invariants: optional([
    'an object of functions',
    (value) => isRecord(value) && Object.values(value).every(isFunction),
  ]),
  scoreRange: optional(['[min, max] or a function', (value) => Array.isArray(value) || isFunction(value)]),
  earned: optional(aFunction),
  key: optional(aFunction),
};

/** Catches at once what a compiler would have. A misplaced `view`, silently ignored, would show every secret. */
export function checkDefinition(definition: unknown): asserts definition is Definition {
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-game', `defineGame: ${problem}.`);
  };
  if (!isRecord(definition)) return refuse(`expected an object of rules; got ${show(definition)}`);
  for (const [field, [description, holds]] of Object.entries(FIELDS)) {
    if (!holds(definition[field])) refuse(`${field} must be ${description}; got ${show(definition[field])}`);
  }
  if (definition.actor && definition.actors) refuse('actors takes the place of actor. Give one or the other');
  const unknown = Object.keys(definition).find((field) => !Object.hasOwn(FIELDS, field));
  if (unknown !== undefined)
    refuse(`${show(unknown)} is not a field of a game. The fields are ${Object.keys(FIELDS).join(', ')}`);
}
