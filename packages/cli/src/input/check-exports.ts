import type { Game, Text } from 'rollstep';
import {
  aFunction,
  aString,
  checkMembers,
  type Expectation,
  isNearMiss,
  namedFunctions,
  optional,
  orNone,
} from 'rollstep/internal';
import { UsageError } from '../usage-error.js';

type Members = Readonly<Record<string, Expectation>>;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const anObject: Expectation = ['an object', isObject];
const [words, line] = [orNone(aFunction), orNone(aString)];

const TEXT: Record<keyof Text, Expectation> = {
  scene: words,
  prompt: line,
  read: words,
  keys: orNone(anObject),
  automatic: words,
  action: words,
  event: words,
  status: words,
  outcome: words,
  seed: orNone(anObject),
};
const KEYS: Members = { up: line, down: line, left: line, right: line };
const SEED: Members = {
  prompt: aString,
  algorithm: optional(['xoroshiro or python', (value) => value === 'xoroshiro' || value === 'python']),
};

const EXPORTS: Members = { text: anObject, policies: namedFunctions, measures: namedFunctions };
/** These mean nothing to a game without hidden information, whose module may use such names as it likes. */
const EXPORTS_IF_HIDDEN: Members = { sample: aFunction, secrets: aFunction, reveals: aFunction };

/** Refuses a module with an export, or a member of its text, that is of the wrong type or misspelt. */
export function checkExports(path: string, game: Game, exports: Record<string, unknown>): void {
  for (const [name, expected] of Object.entries({ ...EXPORTS, ...(game.hidden && EXPORTS_IF_HIDDEN) })) {
    checkMembers(`The exports of ${path}`, { [name]: exports[name] }, { [name]: orNone(expected) });
    if (exports[name] !== undefined) continue;
    // A module exports things of its own too, so it is a slip only if the value would have served.
    const serves = name === 'text' ? looksLikeText : expected[1];
    const slip = Object.keys(exports).find((other) => isNearMiss(other, name) && serves(exports[other]));
    if (slip) throw new UsageError(`The exports of ${path}: "${slip}" is unknown. Did you mean ${name}?`);
  }

  const text = (exports.text ?? {}) as Text;
  checkMembers(`The text of ${path}`, text, TEXT);
  if (text.keys) checkMembers(`The text of ${path}: keys`, text.keys, KEYS);
  if (text.seed) checkMembers(`The text of ${path}: seed`, text.seed, SEED);
}

function looksLikeText(value: unknown): boolean {
  return isObject(value) && Object.keys(TEXT).some((member) => member in value);
}
