import { LAWS } from '../engine/laws.js';
import { messageOf, RollstepError } from '../error.js';
import { messageWithPlace } from './thrown-at.js';

/** Thrown inside the kit where a law is broken. `twin` is another state that it takes to show that. */
export class Violation extends Error {
  /** The state that the step gave, if it got as far as giving a JSON tree. */
  after: unknown;

  constructor(
    readonly law: string,
    detail: string,
    readonly twin?: unknown,
    cause?: unknown,
  ) {
    super(detail, { cause });
  }
}

/** How V8, SpiderMonkey and JavaScriptCore word a write to something frozen. */
const WROTE_TO_FROZEN = /read[- ]?only|not extensible|Cannot delete property|non-configurable/;

/** Runs a rule. An answer that the engine rejects breaks `law`; any other error breaks the law against throwing. */
export function under<Value>(law: string, rule: () => Value): Value {
  try {
    return rule();
  } catch (thrown) {
    if (thrown instanceof Violation) throw thrown;
    const message = messageOf(thrown);
    if (thrown instanceof RollstepError && thrown.code === 'broken-rule')
      throw new Violation(law, message, undefined, thrown);
    if (/MapSet/.test(message)) throw new Violation(LAWS.json, 'The state holds a Map or a Set.', undefined, thrown);
    throw new Violation(
      WROTE_TO_FROZEN.test(message) ? LAWS.inputs : LAWS.noThrow,
      `A rule threw: ${messageWithPlace(thrown)}`,
      undefined,
      thrown,
    );
  }
}

/** Runs a rule off the path of the real game. If it throws there, that is for another game to find. */
export function attempt<Value>(rule: () => Value): Value | undefined {
  try {
    return rule();
  } catch {
    return undefined;
  }
}
