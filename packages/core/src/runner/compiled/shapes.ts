// Run-time specialisation, in the manner of polymorphic inline caches (Hölzle, Chambers and Ungar, 1991). Generic code
// reports the values that it handles, this file records their shapes, and code is generated with one fast case for each
// shape. Any other value falls back to the generic code, so compiling never changes a result. The method pays off when
// a game's states have few shapes.

import { config as zodConfig } from 'zod/mini';

/**
 * Describes the values seen at one position in a tree: the key lists of the objects, and the shape of the arrays'
 * items.
 */
export interface Shape {
  /** The shape's index in the list of all the shapes of its tree. */
  readonly id: number;
  readonly depth: number;
  readonly records: RecordShape[];
  items?: Shape;
}

/** One kind of object: its keys in order, and the shape of the value under each key. */
interface RecordShape {
  readonly keys: readonly string[];
  readonly fields: readonly Shape[];
}

/**
 * The limits on what is compiled. Data beyond them, such as an object used as a dictionary, is left to the generic
 * code.
 */
const LIMITS = { shapes: 500, depth: 12, records: 8, keys: 64 };

/** Appends an empty shape to `shapes`, and returns it. */
function addShape(shapes: Shape[], depth: number): Shape {
  shapes.push({ id: shapes.length, depth, records: [] });
  return shapes.at(-1)!;
}

/** Widens a shape so that it covers `value`, and returns whether the shape changed. */
function learn(shapes: Shape[], shape: Shape, value: unknown): boolean {
  if (typeof value !== 'object' || value === null || shape.depth === LIMITS.depth) return false;
  const known = shapes.length;
  const hasRoom = known < LIMITS.shapes;
  let learnt = false;
  if (Array.isArray(value)) {
    if (hasRoom) shape.items ??= addShape(shapes, shape.depth + 1);
    if (shape.items) for (const item of value) learnt = learn(shapes, shape.items, item) || learnt;
    return learnt || shapes.length > known;
  }

  const [keys, values] = [Object.keys(value), Object.values(value)];
  // Even quoted, "__proto__" in an object literal sets the prototype.
  if (keys.length === 0 || keys.length > LIMITS.keys || keys.includes('__proto__') || values.includes(undefined))
    return false;
  let record = shape.records.find(
    (other) => other.keys.length === keys.length && other.keys.every((key, at) => key === keys[at]),
  );
  if (!record && hasRoom && shape.records.length < LIMITS.records)
    shape.records.push((record = { keys, fields: keys.map(() => addShape(shapes, shape.depth + 1)) }));
  for (const [at, field] of record?.fields.entries() ?? []) learnt = learn(shapes, field, values[at]) || learnt;
  return learnt || shapes.length > known;
}

/** Quotes a key as a string literal. A game's text must enter generated code only through this function. */
export const quoted = (key: string): string => JSON.stringify(key);

/**
 * Returns the source of a function `record<id>(v)`, which gives the index of the record whose keys are exactly those of
 * `v`, or -1. That function walks a trie with `for...in`, which V8 answers quickly from the object's hidden class.
 */
export function recordFinder({ id, records }: Shape): string {
  const trie: { next: Map<string, number>; record: number }[] = [{ next: new Map(), record: -1 }];
  for (const [index, { keys }] of records.entries()) {
    let node = trie[0]!;
    for (const key of keys) {
      if (!node.next.has(key)) node.next.set(key, trie.push({ next: new Map(), record: -1 }) - 1);
      node = trie[node.next.get(key)!]!;
    }
    node.record = index;
  }
  const steps = trie.map(({ next }, at) => {
    const tests = Array.from(next, ([key, to]) => `if (k === ${quoted(key)}) at = ${to}; else `);
    return `case ${at}: ${tests.join('')}return -1; break;`;
  });
  const ends = trie.map(({ record }, at) => (record === -1 ? '' : `at === ${at} ? ${record} : `));
  return `function record${id}(v) { let at = 0; for (const k in v) switch (at) { ${steps.join(' ')} } return ${ends.join('')}-1; }`;
}

/** Returns whether any object or array has been seen at a shape's position. */
export function isBranch({ records, items }: Shape): boolean {
  return records.length > 0 || items !== undefined;
}

/** Holds a function that may be replaced by a faster one at any time. Always call it as `holder.run(...)`. */
export interface Replaceable<Run> {
  run: Run;
}

/** Reports a miss: a value that the compiled code had no case for, with the id of the shape at the value's position. */
export type Miss = (shape: number, value: unknown) => void;

/**
 * Code is first compiled after this many misses, so a short job never compiles. Each later compile waits twice as long.
 */
const FIRST_COMPILE = 32;

/** After the first compile, only one miss in this many is learnt from, since some positions never stop missing. */
const LEARN_EVERY = 7;

let forbidden = false;
let compiled = 0;

/**
 * Compiles and runs `body` as a function whose parameters are the names in `scope`. Returns `undefined` if code
 * generation is forbidden. It does not even try if the app has set zod's `jitless`, because under a Content Security
 * Policy a failed attempt is reported as a violation.
 */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function generate<Code>(body: string, scope: Readonly<Record<string, unknown>>): Code | undefined {
  if (forbidden || zodConfig().jitless) return undefined;
  let make: (...values: unknown[]) => Code;
  try {
    // V8 shares type feedback between equal sources, so one game would slow another. The counter makes each source
    // unique.
    // oxlint-disable-next-line typescript/no-implied-eval
    make = new Function(...Object.keys(scope), `'use strict'; /* ${compiled++} */ ${body}`) as typeof make;
  } catch (thrown) {
    if (thrown instanceof SyntaxError) throw thrown;
    forbidden = true;
    return undefined;
  }
  return make(...Object.values(scope));
}

/**
 * Returns a function that learns shapes from misses. From time to time it compiles `sourceOf(shapes)`, the body of a
 * function of the names in `scope`, and passes that function's result to `install`. If code generation is forbidden,
 * `install` is never called.
 */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function specialise<Code>(
  sourceOf: (shapes: readonly Shape[]) => string,
  scope: () => Readonly<Record<string, unknown>>,
  install: (code: Code) => void,
): Miss {
  const shapes: Shape[] = [];
  addShape(shapes, 0);
  let [misses, due, learnt] = [0, FIRST_COMPILE, false];

  return (shape, value) => {
    if (forbidden) return;
    if (++misses <= FIRST_COMPILE || misses % LEARN_EVERY === 0)
      learnt = learn(shapes, shapes[shape]!, value) || learnt;
    if (!learnt || misses < due) return;
    [due, learnt] = [2 * misses, false];
    const code = generate<Code>(sourceOf(shapes), scope());
    if (code) install(code);
  };
}
