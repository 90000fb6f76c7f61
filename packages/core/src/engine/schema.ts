import type { $ZodErrorMap, $ZodIssue, $ZodObject } from 'zod/v4/core';
import { valueAt } from '../json/json.js';
import { escapeControls, show, showPath } from '../json/show.js';

/** A schema of `zod` or `zod/mini`. The type is structural, so that a schema from another copy of zod fits. */
export interface Schema<Value = unknown> {
  readonly _zod: { readonly output: Value };
  safeParse(value: unknown): { readonly success: boolean };
}

export type Fitted<Value> = { ok: true; value: Value } | { ok: false; problem: string };

interface ZodParser<Value> {
  safeParse(
    value: unknown,
    options?: { error: $ZodErrorMap },
  ): { success: true; data: Value } | { success: false; error: { issues: $ZodIssue[] } };
}

const MAX_ISSUES = 3;

/** Parses a value, or says for each misfit where it is, what was expected and what came. */
export function fit<Value>(schema: Schema<Value>, value: unknown, name: string): Fitted<Value> {
  const parser = schema as unknown as ZodParser<Value>;
  const parsed = parser.safeParse(value);
  if (parsed.success) return { ok: true, value: parsed.data };

  // zod/mini has no messages of its own. Passing ours slows a parse, so only a failure is parsed with them.
  const worded = parser.safeParse(value, { error: expectation });
  const { issues } = (worded.success ? parsed : worded).error;
  const told = issues.slice(0, MAX_ISSUES).map((issue) => tell(issue, value, name));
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
      return Array.isArray(issue.options) ? oneOf(issue.options) : 'it fits none of the allowed forms';
    case 'too_small':
      return `${subject} ${issue.inclusive ? '>=' : '>'}${issue.minimum}`;
    case 'too_big':
      return `${subject} ${issue.inclusive ? '<=' : '<'}${issue.maximum}`;
    case 'unrecognized_keys': {
      const known = Object.keys((issue.inst as $ZodObject)._zod.def.shape ?? {});
      const mend = known.length > 0 ? oneOf(known) : 'leave it out';
      return `unknown key ${issue.keys.slice(0, MAX_ISSUES).map(show).join(', ')}; ${mend}`;
    }
    default:
      return undefined;
  }
};

function tell(issue: $ZodIssue, value: unknown, name: string): string {
  const said = `${showPath([name, ...issue.path])}: ${escapeControls(issue.message)}`;
  const saysWhatCame = issue.code === 'unrecognized_keys' || issue.code === 'custom';
  return saysWhatCame ? said : `${said}, got ${show(valueAt(value, issue.path))}`;
}
