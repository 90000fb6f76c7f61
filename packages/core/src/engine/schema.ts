import type { $ZodErrorMap, $ZodIssue } from 'zod/v4/core';
import english from 'zod/v4/locales/en.js';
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

  // zod/mini loads no messages of its own. Passing them slows a parse, so only a failure is parsed with them.
  const worded = parser.safeParse(value, { error: english().localeError });
  const { issues } = (worded.success ? parsed : worded).error;
  const told = issues.slice(0, MAX_ISSUES).map((issue) => tell(issue, value, name));
  if (issues.length > MAX_ISSUES) told.push(`and ${issues.length - MAX_ISSUES} more`);
  return { ok: false, problem: told.join('; ') };
}

function tell(issue: $ZodIssue, value: unknown, name: string): string {
  const said = `${showPath([name, ...issue.path])}: ${escapeControls(issue.message.slice(0, 400))}`;
  const saysWhatCame = issue.code === 'unrecognized_keys' || issue.code === 'custom';
  return saysWhatCame ? said : `${said} (got ${show(valueAt(value, issue.path))})`;
}
