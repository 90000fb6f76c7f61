// The `reveals` option: who may learn something of a secret from an action.
import { badOption } from '../../engine/check-option.js';
import type { Rules } from '../../engine/rules.js';
import { isBetween } from '../../random/call.js';
import type { LawOptions } from '../options.js';
import { attempt } from '../violation.js';
import { type Viewer, viewersOf } from './observe.js';

/** The viewers that `reveals` named, or `true` if it excused them all without naming any. */
export type Audience = true | readonly Viewer[];

/** Who may learn from an action in a state. */
export function audienceOf(rules: Rules, { reveals }: LawOptions, action: unknown, before: unknown): Audience {
  return readAudience(rules, reveals?.(action, before));
}

/** Throws if `reveals` gives a bad answer for this step, even where no secret depends on that answer. */
export function checkAudience(rules: Rules, { reveals }: LawOptions, action: unknown, before: unknown): void {
  readAudience(
    rules,
    attempt(() => reveals?.(action, before)),
  );
}

function readAudience({ seats }: Rules, answer: unknown): Audience {
  if (!answer) return [];
  // A predicate in JavaScript may return any truthy value for yes, such as `action.target`. Only a list names seats.
  if (!Array.isArray(answer) && !(answer instanceof Set || answer instanceof Promise)) return true;
  const isViewer = (viewer: unknown): boolean => viewer === null || isBetween(viewer, 0, seats - 1);
  if (Array.isArray(answer) && [...answer].every(isViewer)) return answer as Viewer[];
  const expected = `true, false or a list of the seats that may learn, such as [0] (each from 0 to ${seats - 1}, or null for a spectator)`;
  throw badOption('What reveals returns', expected, answer);
}

/** How to tell the kit that a viewer is meant to learn something. */
export function adviceOnReveals(rules: Rules, viewer: Viewer): string {
  const everyone = [...viewersOf(rules).slice(1), null];
  const example =
    viewer === null
      ? `[0], or [${everyone.map(String).join(', ')}] if it is public (null is a spectator)`
      : `[${viewer}]`;
  return `have reveals return the seats that may learn it, such as ${example}`;
}
