// Validates a state from outside, such as a save or the option `from`, before a match starts from it. The state must be
// JSON, fit the game's schema and satisfy the game's invariants.

import { messageOf, RollstepError } from '../api/errors.js';
import { cloneValidJson, type ValidJson } from '../json/clone-valid.js';
import { differences } from '../json/compare.js';
import { deepFreeze } from '../json/copy.js';
import { show, showPath } from '../json/show.js';
import { type Json, valueAt } from '../json/tree.js';
import { holds } from '../validation/options.js';
import { firstIssueIfLarge, validateUntrusted } from '../validation/schema.js';
import { snapshotIfDraft } from './drafts.js';
import type { Rules } from './rules.js';
import { lacksScript } from './script-rules.js';

/** Returns a frozen copy of a state from outside, or the reason why no match may start from it. It never throws. */
export function validateStartState(rules: Rules, value: unknown): ValidJson {
  const cloned = cloneValidJson(value, 'state');
  if (!cloned.ok) return cloned;
  const state = cloned.value;
  const problem =
    validateAndFillDefaults(rules, state) ??
    rules.script?.whyNotReproduced(state, true) ??
    findBrokenRule(rules, deepFreeze(state));
  return problem === undefined ? cloned : { ok: false, problem };
}

/**
 * Returns a validated, frozen copy of the option `from`. A bad state there is the programmer's mistake, so it throws.
 */
export function requireStartState(caller: string, rules: Rules, from: unknown): unknown {
  const validated = validateStartState(rules, snapshotIfDraft(from));
  if (validated.ok) return validated.value;
  throw new RollstepError(
    'invalid-argument',
    `The options of ${caller}: from is not a state of ${rules.id}: ${validated.problem}.`,
  );
}

/**
 * Checks a state against its schema, fills in the defaults in place, and returns the problem if there is one. The
 * schema's own output cannot be used as the state, because it drops unknown keys and reorders the rest, and either
 * could change how the game goes on.
 */
function validateAndFillDefaults({ schemas }: Rules, state: Json): string | undefined {
  const issue = firstIssueIfLarge(schemas.state, state, 'state');
  if (issue) return issue;
  const parsed = validateUntrusted(schemas.state, state, 'state');
  const read = parsed.ok ? cloneValidJson(parsed.value, 'state') : parsed;
  if (!read.ok) return read.problem;
  if (typeof state !== 'object' || state === null) return `state is ${show(state)}; expected an object or an array`;

  for (const { path, before, after } of differences(state, read.value)) {
    if (before === undefined) (valueAt(state, path.slice(0, -1)) as Record<PropertyKey, unknown>)[path.at(-1)!] = after;
    else if (after !== undefined)
      return `${showPath(['state', ...path])} is ${show(before)}, which its schema would change to ${show(after)}`;
  }
  return undefined;
}

/** Describes the first invariant that the state breaks, or the first rule that throws on the state. */
function findBrokenRule(rules: Rules, state: Json): string | undefined {
  let running = '';
  try {
    for (const [name, invariant] of Object.entries(rules.invariants)) {
      running = `the invariant ${JSON.stringify(name)}`;
      if (!holds(name, invariant(state, rules.config))) return `it breaks ${running}`;
    }
    running = 'a rule';
    if (!lacksScript(rules, state) && !rules.outcome(state)) rules.actors(state);
    return undefined;
  } catch (thrown) {
    return `${running} throws on it: ${messageOf(thrown)}`;
  }
}
