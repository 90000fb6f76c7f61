import { largeMisfit } from '../engine/large-misfit.js';
import type { Rules } from '../engine/rules.js';
import { show } from '../json/show.js';
import { checkValues } from './json-lines.js';
import { type Failure, stepFailure } from './log-error.js';

/** Refuses a huge action, and a large one that does not fit the schema, before either can fill the memory. */
export function checkAction({ id, schemas }: Rules, action: unknown, step: number, line?: number): Failure | undefined {
  const oversized = checkValues('action', action, line ?? 1);
  if (oversized) return oversized;
  const misfit = largeMisfit(schemas.action, action, 'action');
  if (!misfit) return undefined;
  return stepFailure(step, line, `${show(action)} is refused. Not an action of ${id}: ${misfit}.`);
}
