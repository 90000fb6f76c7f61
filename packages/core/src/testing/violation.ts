// The internal error for a broken law, and the functions that turn an error thrown by a rule into one.

import { messageOf, RollstepError } from '../api/errors.js';
import { differences, equal } from '../json/compare.js';
import { show, showPath } from '../json/show.js';
import { LAWS, lawOfScriptError } from '../runner/laws.js';

/**
 * Thrown by a check when a law is broken, and later turned into a CheckFailure. `twin` is a second state, for a fault
 * that only shows when two states are compared.
 */
export class Violation extends Error {
  /** The state after the failing step, or `undefined` if the step did not produce valid JSON. */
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

/** Matches the messages that V8, SpiderMonkey and JavaScriptCore give for a write to a frozen object. */
const WROTE_TO_FROZEN = /read[- ]?only|not extensible|Cannot delete property|non-configurable/;

/**
 * Runs a rule and turns any error into a Violation. A return value that the engine rejects breaks `law`. Any other
 * error breaks the law that its message points to, or else the law that no rule throws.
 */
export function runRule<Value>(law: string, rule: () => Value): Value {
  try {
    return rule();
  } catch (thrown) {
    if (thrown instanceof Violation) throw thrown;
    const message = messageOf(thrown);
    if (thrown instanceof RollstepError && thrown.code === 'broken-rule')
      throw new Violation(lawOfScriptError(thrown) ?? law, message, undefined, thrown);
    if (/MapSet/.test(message)) throw new Violation(LAWS.json, 'The state holds a Map or a Set.', undefined, thrown);
    const broken = WROTE_TO_FROZEN.test(message) ? LAWS.inputs : LAWS.noThrow;
    throw new Violation(broken, `A rule threw: ${messageWithPlace(thrown)}`, undefined, thrown);
  }
}

/**
 * Runs a rule on a hypothetical state or move, and returns `undefined` if it throws. Such an error is reported only
 * when a generated game really reaches it.
 */
export function attempt<Value>(rule: () => Value): Value | undefined {
  try {
    return rule();
  } catch {
    return undefined;
  }
}

// The functions below find the line of a game's own code in the stack trace of an error.

/**
 * Captures a stack frame's file, line and column, in V8's format (`at name (place)`, `at place`) or as `name@place`.
 */
const FRAME = /^(?:\s+at (?:async )?(?:[^(]*? \((?=.*\)$))?|[^@\s]*@)(.+:\d+:\d+)\)?$/;

/** Matches the folders of rollstep that a rule calls into, or is called from. */
const ENGINE = /^(?:api|json|random|validation|game|runner|script|testing)\//;

/** The message of an error, with the file and line of the rule that threw it if its stack has them. */
export function messageWithPlace(thrown: unknown): string {
  return `${messageOf(thrown)}${placeOf(thrown)}`;
}

/** A line to add to a message, which names the file and line of the rule that threw, or '' if the stack has none. */
export function placeOf(thrown: unknown): string {
  const place = thrown instanceof Error ? placeOfRule(thrown) : undefined;
  return place === undefined ? '' : `\n  at ${place}`;
}

function placeOfRule(error: Error): string | undefined {
  // Source maps may change this file's path, so rollstep's root folder is read from a stack trace too.
  const root = placesIn(new Error('here'))[0]?.replace(/[^/]+\/[^/]+$/, '') ?? '';
  const ownFile = (place: string): string => (place.startsWith(root) ? place.slice(root.length) : '');

  // Frames beyond the first one in testing/ belong to the checker and its caller. The exception is drawn-items, which
  // wraps the dice and so is called by the rule.
  const places = placesIn(error);
  const checker = places.findIndex((place) => /^testing\/(?!drawn-items)/.test(ownFile(place)));
  const outside = places.slice(0, checker === -1 ? undefined : checker).filter((place) => !ENGINE.test(ownFile(place)));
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

/** Describes the first difference between two JSON values, or returns `undefined` if they are equal. */
export function firstDifference(one: unknown, other: unknown): string | undefined {
  if (equal(one, other)) return undefined;
  const [found] = differences(one, other);
  return found && `${showPath(found.path)} is ${show(found.before)} in one and ${show(found.after)} in the other`;
}
