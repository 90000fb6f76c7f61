import { messageOf, RollstepError } from '../api/errors.js';
import { differences, equal } from '../json/compare.js';
import { show, showPath } from '../json/show.js';
import { LAWS } from '../runner/laws.js';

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

// Finds the line of a game's own code in the stack of an error.

/** A frame's file, line and column, as V8 writes it (`at name (place)` or `at place`) and as others do (`name@place`). */
const FRAME = /^(?:\s+at (?:async )?(?:[^(]*? \((?=.*\)$))?|[^@\s]*@)(.+:\d+:\d+)\)?$/;

/** The folders of rollstep's that a rule calls into, or is called from. */
const ENGINE = /^(?:engine|random|json|testing)\//;

/** The message of an error, with the file and line of the rule that threw it if its stack has them. */
export function messageWithPlace(thrown: unknown): string {
  const place = thrown instanceof Error ? placeOfRule(thrown) : undefined;
  return place === undefined ? messageOf(thrown) : `${messageOf(thrown)}\n  at ${place}`;
}

function placeOfRule(error: Error): string | undefined {
  // Source maps may rename this file, so its folder is read from a stack as well.
  const root = placesIn(new Error('here'))[0]?.replace(/[^/]+\/[^/]+$/, '') ?? '';
  const ownFile = (place: string): string => (place.startsWith(root) ? place.slice(root.length) : '');

  // The frames below the kit's own belong to whoever started the check.
  const places = placesIn(error);
  const kit = places.findIndex((place) => /^testing\/(?!drawn-items)/.test(ownFile(place)));
  const outside = places.slice(0, kit === -1 ? undefined : kit).filter((place) => !ENGINE.test(ownFile(place)));
  // A rule may throw inside a library that it calls, and a game may itself be an installed package.
  return (
    outside.find((place) => !place.includes('/node_modules/')) ??
    outside.find((place) => !/\/node_modules\/(?:immer|zod)\//.test(place))
  );
}

/** The places in a stack, innermost first, as paths with forward slashes. Node's own modules are left out. */
function placesIn({ stack = '', message }: Error): string[] {
  return stack
    .replace(message, '')
    .split('\n')
    .flatMap((line) => FRAME.exec(line)?.[1] ?? [])
    .filter((place) => !place.startsWith('node:'))
    .map((place) => (place.startsWith('file://') ? decodeURI(place.replace(/^file:\/\/(\/(?=\w:))?/, '')) : place))
    .map((place) => place.replaceAll('\\', '/'));
}

/** Where two trees first differ, in words, or nothing if they are equal. */
export function firstDifference(one: unknown, other: unknown): string | undefined {
  if (equal(one, other)) return undefined;
  const [found] = differences(one, other);
  return found && `${showPath(found.path)} is ${show(found.before)} in one and ${show(found.after)} in the other`;
}
