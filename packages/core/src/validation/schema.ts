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
const NO_FORM = 'it fits none of the allowed forms';

/** Parses a value, or says for each misfit where it is, what was expected and what came. */
export function validate<Value>(schema: Schema<Value>, value: unknown, name: string): Validated<Value> {
  try {
    return fitWhole(schema, value, [name]);
  } catch (thrown) {
    // zod passes misfits up as the arguments of one call, and some 100,000 of them overflow the stack.
    const problem = thrown instanceof RangeError && firstIssue(schema, value, [name]);
    if (problem) return { ok: false, problem };
    throw thrown;
  }
}

/** A refinement may throw on a value that it did not foresee. That too is a misfit. */
export function validateUntrusted(schema: Schema, value: unknown, name: string): Validated<unknown> {
  try {
    return validate(schema, value, name);
  } catch (thrown) {
    return { ok: false, problem: `its schema threw "${messageOf(thrown)}"` };
  }
}

/** Parses the parts of a value before the whole, and stops at the first that does not fit. */
export function firstIssue(schema: Schema | undefined, value: unknown, path: Path): string | undefined {
  if (!schema) return undefined;
  const structure = structureOf(schema);
  // A `.catch` and a loose record forgive their parts.
  if (typeof value === 'object' && value && !(structure.catchValue ?? structure.mode)) {
    if (structure.options?.every((option) => firstIssue(option, value, path))) return `${showPath(path)}: ${NO_FORM}`;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const problem = firstIssue(partOf(structure, key), valueAt(value, [key]), [...path, key]);
      if (problem) return problem;
    }
  }
  try {
    const fitted = fitWhole(schema, value, path);
    return fitted.ok ? undefined : fitted.problem;
  } catch (thrown) {
    return `${showPath(path)}: its schema threw "${messageOf(thrown)}"`;
  }
}

function fitWhole<Value>(schema: Schema<Value>, value: unknown, path: Path): Validated<Value> {
  const parser = schema as unknown as ZodParser<Value>;
  const parsed = parser.safeParse(value);
  if (parsed.success) return { ok: true, value: parsed.data };

  // zod/mini has no messages of its own. Passing ours slows a parse, so only a failure is parsed with them.
  const worded = parser.safeParse(value, { error: expectation });
  const { issues } = (worded.success ? parsed : worded).error;
  const told = issues.slice(0, MAX_ISSUES).map((issue) => tell(issue, value, path));
  if (issues.length > MAX_ISSUES) told.push(`and ${issues.length - MAX_ISSUES} more`);
  return { ok: false, problem: told.join('; ') };
}

const expectation: $ZodErrorMap = (issue) => {
  const oneOf = (values: readonly unknown[]): string => `expected ${values.map(show).join(' or ')}`;
  const subject = issue.origin === 'array' || issue.origin === 'string' ? 'expected a length' : 'expected a value';
  switch (issue.code) {
    case 'invalid_type':
      return `expected ${issue.expected}`;
    case 'invalid_value':
      return oneOf(issue.values);
    case 'invalid_union':
      return Array.isArray(issue.options) ? oneOf(issue.options) : NO_FORM;
    case 'too_small':
      return `${subject} ${issue.inclusive ? '>=' : '>'}${issue.minimum}`;
    case 'too_big':
      return `${subject} ${issue.inclusive ? '<=' : '<'}${issue.maximum}`;
    case 'unrecognized_keys': {
      const known = Object.keys(structureOf(issue.inst as Schema | undefined).shape ?? {});
      const mend = known.length > 0 ? oneOf(known) : 'leave it out';
      return `unknown key ${issue.keys.slice(0, MAX_ISSUES).map(show).join(', ')}; ${mend}`;
    }
    default:
      return undefined;
  }
};

function tell(issue: $ZodIssue, value: unknown, path: Path): string {
  const said = `${showPath([...path, ...issue.path])}: ${escapeControls(issue.message)}`;
  const saysWhatCame = issue.code === 'unrecognized_keys' || issue.code === 'custom';
  return saysWhatCame ? said : `${said}, got ${show(valueAt(value, issue.path))}`;
}

// The little that the engine reads of a schema's structure: its public `def`. A zod 3 schema has none.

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

/** What a schema takes in, beneath any default, nullable or transform, and with the outermost default. */
export function structureOf(schema: Schema | undefined): Structure {
  const def = (schema as { def?: Structure } | undefined)?.def ?? {};
  const inner = def.innerType ?? def.in ?? def.getter?.();
  return inner ? { ...structureOf(inner), ...def } : def;
}

/** The schema of one key of an object, record or array, if it has one. */
export function partOf(structure: Structure, key: PropertyKey): Schema | undefined {
  return (valueAt(structure, ['shape', key]) as Schema | undefined) ?? structure.element ?? structure.valueType;
}

const LARGE = 10_000;

/** Where a large value from outside first misfits. Parsed whole, it would cost hundreds of bytes for each bad part. */
export function firstIssueIfLarge(schema: Schema | undefined, value: unknown, name: string): string | undefined {
  return hasMoreValues(value, LARGE) ? firstIssue(schema, value, [name]) : undefined;
}
