import { config as zodConfig } from 'zod/mini';

/** What has been met at one place of a tree: objects with these keys in this order, and arrays. */
export interface Shape {
  /** Its index in the list of all the shapes of its tree. */
  readonly id: number;
  readonly depth: number;
  readonly records: RecordShape[];
  items?: Shape;
}

export interface RecordShape {
  readonly keys: readonly string[];
  readonly fields: readonly Shape[];
}

/** Past these, as in an object that serves as a dictionary, the generic code takes over. */
const MOST = { shapes: 500, depth: 12, records: 8, keys: 64 };

/** Adds an empty shape to the list. */
export function addShape(shapes: Shape[], depth: number): Shape {
  shapes.push({ id: shapes.length, depth, records: [] });
  return shapes.at(-1)!;
}

/** Widens a shape to take in a value, and says whether anything in it was new. */
export function learn(shapes: Shape[], shape: Shape, value: unknown): boolean {
  if (typeof value !== 'object' || value === null || shape.depth === MOST.depth) return false;
  const known = shapes.length;
  const hasRoom = known < MOST.shapes;
  let learnt = false;
  if (Array.isArray(value)) {
    if (hasRoom) shape.items ??= addShape(shapes, shape.depth + 1);
    if (shape.items) for (const item of value) learnt = learn(shapes, shape.items, item) || learnt;
    return learnt || shapes.length > known;
  }

  const [keys, values] = [Object.keys(value), Object.values(value)];
  // Even quoted, "__proto__" in an object literal sets the prototype.
  if (keys.length === 0 || keys.length > MOST.keys || keys.includes('__proto__') || values.includes(undefined))
    return false;
  let record = shape.records.find(
    (other) => other.keys.length === keys.length && other.keys.every((key, at) => key === keys[at]),
  );
  if (!record && hasRoom && shape.records.length < MOST.records)
    shape.records.push((record = { keys, fields: keys.map(() => addShape(shapes, shape.depth + 1)) }));
  for (const [at, field] of record?.fields.entries() ?? []) learnt = learn(shapes, field, values[at]) || learnt;
  return learnt || shapes.length > known;
}

/** A key as source code. This is the only way in for a game's text. */
export const quoted = (key: string): string => JSON.stringify(key);

/**
 * The source of `record<id>(v)`, which gives the index of the record whose keys are exactly those of `v`, or -1. It walks
 * a trie with `for...in`, which V8 answers from the object's hidden class.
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

/** Whether any object or array has been met here. */
export function isBranch({ records, items }: Shape): boolean {
  return records.length > 0 || items !== undefined;
}

/** A function that may be replaced by a faster one at any time. Call it through its holder. */
export interface Replaceable<Run> {
  run: Run;
}

/** Told of a value that the compiled code had no case for, with the shape of its place. */
export type Miss = (shape: number, value: unknown) => void;

/** A job that is over before this many misses never compiles. Each later compile waits twice as long. */
const FIRST_COMPILE = 32;

/** After the first compile, one miss in this many is learnt from, since some places never stop missing. */
const LEARN_EVERY = 7;

let forbidden = false;
let compiled = 0;

/**
 * Runs `body` as a function of the names in `scope`. It gives nothing where code generation is forbidden, or where the
 * app has set zod's `jitless`: under a Content Security Policy even a failed attempt is reported as a violation.
 */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function generate<Code>(body: string, scope: Readonly<Record<string, unknown>>): Code | undefined {
  if (forbidden || zodConfig().jitless) return undefined;
  let make: (...values: unknown[]) => Code;
  try {
    // V8 shares type feedback between equal sources, so that one game would slow another. The number keeps them apart.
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
 * Learns shapes from misses, and now and then compiles `sourceOf(shapes)`: the body of a function of the names in `scope`.
 * `install` gets what that returns. Where code generation is forbidden, it is never called.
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
