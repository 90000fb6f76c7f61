// Validates values against zod schemas, and turns the issues into one message that says where each is, what was
// expected and what was given.
import type { $ZodErrorMap, $ZodIssue } from 'zod/v4/core';
import { messageOf } from '../api/errors.js';
import { escapeControls, show, showPath } from '../json/show.js';
import { hasMoreValues, type Path, valueAt } from '../json/tree.js';

/** A schema of `zod` or `zod/mini`. The type is structural, so that a schema from another copy of zod fits. */
export interface Schema<Value = unknown> {
  readonly _zod: { readonly output: Value };
  safeParse(value: unknown): { readonly success: boolean };
}

export type Validated<Value> = { ok: true; value: Value } | { ok: false; problem: string };

interface ZodParser<Value> {
  safeParse(
    value: unknown,
    options?: { error: $ZodErrorMap },
  ): { success: true; data: Value } | { success: false; error: { issues: $ZodIssue[] } };
}

const MAX_ISSUES = 3;
const NO_VARIANT_FITS = 'it fits none of the allowed forms';

/**
 * Parses a value with a schema. On failure, the problem describes the first few issues, with paths that start at
 * `name`.
 */
export function validate<Value>(schema: Schema<Value>, value: unknown, name: string): Validated<Value> {
  try {
    return parseWhole(schema, value, [name]);
  } catch (thrown) {
    // zod passes its issues as the arguments of one call, so about 100,000 issues overflow the stack.
    const problem = thrown instanceof RangeError && firstIssue(schema, value, [name]);
    if (problem) return { ok: false, problem };
    throw thrown;
  }
}

/**
 * Validates a value from outside and never throws. If a refinement throws on the value, that is reported as the
 * problem.
 */
export function validateUntrusted(schema: Schema, value: unknown, name: string): Validated<unknown> {
  try {
    return validate(schema, value, name);
  } catch (thrown) {
    return { ok: false, problem: `its schema threw "${messageOf(thrown)}"` };
  }
}

/**
 * Describes a value's first issue, or returns undefined if it has none. The parts are parsed before the whole, so that
 * zod never has to collect every issue of a large value.
 */
export function firstIssue(schema: Schema | undefined, value: unknown, path: Path): string | undefined {
  if (!schema) return undefined;
  const structure = structureOf(schema);
  // A `.catch` schema and a loose record accept parts that are invalid, so their parts are not checked one by one.
  if (typeof value === 'object' && value && !(structure.catchValue ?? structure.mode)) {
    if (structure.options?.every((option) => firstIssue(option, value, path)))
      return `${showPath(path)}: ${NO_VARIANT_FITS}`;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const problem = firstIssue(partOf(structure, key), valueAt(value, [key]), [...path, key]);
      if (problem) return problem;
    }
  }
  try {
    const parsed = parseWhole(schema, value, path);
    return parsed.ok ? undefined : parsed.problem;
  } catch (thrown) {
    return `${showPath(path)}: its schema threw "${messageOf(thrown)}"`;
  }
}

function parseWhole<Value>(schema: Schema<Value>, value: unknown, path: Path): Validated<Value> {
  const parser = schema as unknown as ZodParser<Value>;
  const parsed = parser.safeParse(value);
  if (parsed.success) return { ok: true, value: parsed.data };

  // zod/mini has no messages of its own. Passing an error map slows a parse down, so the value is parsed again with the
  // map only after it has failed.
  const withMessages = parser.safeParse(value, { error: errorMap });
  const { issues } = (withMessages.success ? parsed : withMessages).error;
  const messages = issues.slice(0, MAX_ISSUES).map((issue) => describeIssue(issue, value, path));
  if (issues.length > MAX_ISSUES) messages.push(`and ${issues.length - MAX_ISSUES} more`);
  return { ok: false, problem: messages.join('; ') };
}

const errorMap: $ZodErrorMap = (issue) => {
  const oneOf = (values: readonly unknown[]): string => `expected ${values.map(show).join(' or ')}`;
  const subject = issue.origin === 'array' || issue.origin === 'string' ? 'expected a length' : 'expected a value';
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${issue.expected}`;
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_union':
      return Array.isArray(issue.options) ? oneOf(issue.options) : NO_VARIANT_FITS;
    case 'too_small':
      return `${subject} ${issue.inclusive ? '>=' : '>'}${issue.minimum}`;
    case 'too_big':
      return `${subject} ${issue.inclusive ? '<=' : '<'}${issue.maximum}`;
    case 'unrecognized_keys': {
      const known = Object.keys(structureOf(issue.inst as Schema | undefined).shape ?? {});
      const advice = known.length > 0 ? oneOf(known) : 'leave it out';
      return `unknown key ${issue.keys.slice(0, MAX_ISSUES).map(show).join(', ')}; ${advice}`;
    }
    default:
      return undefined;
  }
};

function describeIssue(issue: $ZodIssue, value: unknown, path: Path): string {
  // A schema that wraps other schemas passes on their problems, which are already described.
  if (issue.code === 'custom' && issue.params?.isWorded) return issue.message;
  const message = `${showPath([...path, ...issue.path])}: ${escapeControls(issue.message)}`;
  const namesTheValue = issue.code === 'unrecognized_keys' || issue.code === 'custom';
  return namesTheValue ? message : `${message}, got ${show(valueAt(value, issue.path))}`;
}

/** The members that the engine reads from a schema's public `def`. A zod 3 schema has no `def`. */
interface Structure {
  readonly innerType?: Schema;
  readonly in?: Schema;
  readonly getter?: () => Schema;
  readonly defaultValue?: unknown;
  readonly catchValue?: unknown;
  readonly mode?: string;
  readonly options?: readonly Schema[];
  readonly shape?: Readonly<Record<string, Schema>>;
  readonly element?: Schema;
  readonly valueType?: Schema;
}

/**
 * Returns the structure of a schema's input, looking through wrappers such as default, nullable and transform. If there
 * are several defaults, the outermost is kept.
 */
export function structureOf(schema: Schema | undefined): Structure {
  const def = (schema as { def?: Structure } | undefined)?.def ?? {};
  const inner = def.innerType ?? def.in ?? def.getter?.();
  return inner ? { ...structureOf(inner), ...def } : def;
}

/** Returns the schema for one key of an object, record or array, or undefined if there is none. */
export function partOf(structure: Structure, key: PropertyKey): Schema | undefined {
  return (valueAt(structure, ['shape', key]) as Schema | undefined) ?? structure.element ?? structure.valueType;
}

const LARGE_VALUE_COUNT = 10_000;

/**
 * Describes the first issue of a large value, and returns undefined for a small one. Call it before validating a value
 * from outside, because zod allocates hundreds of bytes for every invalid part.
 */
export function firstIssueIfLarge(schema: Schema | undefined, value: unknown, name: string): string | undefined {
  return hasMoreValues(value, LARGE_VALUE_COUNT) ? firstIssue(schema, value, [name]) : undefined;
}
