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

/** A frozen copy of a state from outside, or why no match may start from it. It never throws. */
export function admitState(rules: Rules, value: unknown): ValidJson {
  const adopted = cloneValidJson(value, 'state');
  if (!adopted.ok) return adopted;
  const state = adopted.value;
  const problem = fitInPlace(rules, state) ?? brokenBy(rules, deepFreeze(state));
  return problem === undefined ? adopted : { ok: false, problem };
}

/** `admitState` for the option `from`, where a bad state is the programmer's mistake and throws. */
export function ownState(caller: string, rules: Rules, from: unknown): unknown {
  const admitted = admitState(rules, snapshotIfDraft(from));
  if (admitted.ok) return admitted.value;
  throw new RollstepError(
    'invalid-argument',
    `The options of ${caller}: from is not a state of ${rules.id}: ${admitted.problem}.`,
  );
}

/**
 * Checks a state against its schema, and fills in the defaults. The schema's own output will not do: it drops the keys
 * that it does not know and reorders the rest, and either could change how the game goes on.
 */
function fitInPlace({ schemas }: Rules, state: Json): string | undefined {
  const misfit = firstIssueIfLarge(schemas.state, state, 'state');
  if (misfit) return misfit;
  const fitted = validateUntrusted(schemas.state, state, 'state');
  const read = fitted.ok ? cloneValidJson(fitted.value, 'state') : fitted;
  if (!read.ok) return read.problem;
  if (typeof state !== 'object' || state === null) return `state is ${show(state)}; expected an object or an array`;

  for (const { path, before, after } of differences(state, read.value)) {
    if (before === undefined) (valueAt(state, path.slice(0, -1)) as Record<PropertyKey, unknown>)[path.at(-1)!] = after;
    else if (after !== undefined)
      return `${showPath(['state', ...path])} is ${show(before)}, which its schema would change to ${show(after)}`;
  }
  return undefined;
}

function brokenBy(rules: Rules, state: Json): string | undefined {
  let asked = '';
  try {
    for (const [name, invariant] of Object.entries(rules.invariants)) {
      asked = `the invariant ${JSON.stringify(name)}`;
      if (!holds(name, invariant(state, rules.config))) return `it breaks ${asked}`;
    }
    asked = 'a rule';
    if (!rules.outcome(state)) rules.actors(state);
    return undefined;
  } catch (thrown) {
    return `${asked} throws on it: ${messageOf(thrown)}`;
  }
}
