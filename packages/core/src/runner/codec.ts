// Encodes JSON trees as 32-bit words, so that millions of states can be stored and compared outside the JavaScript
// heap. Equal trees give equal words, whatever the order of their keys.

import { RollstepError } from '../api/errors.js';
import { MAX_DEPTH } from '../json/clone-valid.js';
import { show } from '../json/show.js';
import { isRecord } from '../json/tree.js';

/** The low three bits of a value's first word say which of these kinds it is. The other bits are its payload. */
export const INTEGER = 0;
const DOUBLE = 1;
const CONSTANT = 2;
const STRING = 3;
export const ARRAY = 4;
export const OBJECT = 5;

const CONSTANTS = [null, false, true];

/**
 * The keys of one kind of object. Its values are written in sorted key order, so that key order does not affect the
 * words. `blank` has the keys in the order in which they were first seen, and decoded objects get that order.
 */
export interface Layout {
  readonly number: number;
  readonly sorted: readonly string[];
  readonly blank: Readonly<Record<string, unknown>>;
}

/** A trie over objects' keys in their own order, which finds an object's layout without sorting the keys. */
interface KeyTrie {
  readonly children: Map<string, KeyTrie>;
  layout?: Layout;
}

/**
 * Encodes and decodes JSON trees. The words refer to this codec's strings and layouts, so no other codec can read them.
 */
export class Codec {
  /** The first `length` words of this array hold the tree that was encoded last. */
  words: Int32Array = new Int32Array(64);
  length = 0;
  /** The index of the next word that `read` will read. */
  cursor = 0;

  private readonly double = new Float64Array(1);
  private readonly halves = new Int32Array(this.double.buffer);
  private readonly strings: string[] = [];
  private readonly stringIds = new Map<string, number>();
  private readonly layouts: Layout[] = [];
  private readonly layoutsByKeys = new Map<string, Layout>();
  private readonly trie: KeyTrie = { children: new Map() };

  /** Encodes a tree into `words`, replacing the previous one. Throws `broken-rule` if the tree is not JSON. */
  encode(tree: unknown): void {
    // A write past the end of a typed array is ignored, so the size is checked once at the end, and not for each word.
    for (this.length = this.writeTree(tree); this.length > this.words.length; this.length = this.writeTree(tree))
      this.words = withCapacity(this.words, this.length);
  }

  /** Decodes the words from index `start` into a new, mutable tree. */
  decode(words: Int32Array, start: number): unknown {
    this.cursor = start;
    return this.read(words);
  }

  protected writeTree(tree: unknown): number {
    return this.write(tree, 0, 0);
  }

  /** Writes a value starting at word `at`, and returns the index just after its last word. */
  write(value: unknown, at: number, depth: number): number {
    const { words } = this;
    let end = at + 1;
    if (typeof value === 'number' && (value << 3) >> 3 === value) {
      words[at] = (value << 3) | INTEGER;
    } else if (typeof value === 'string') {
      let id = this.stringIds.get(value);
      if (id === undefined) this.stringIds.set(value, (id = this.strings.push(value) - 1));
      words[at] = (id << 3) | STRING;
    } else if (value === null || typeof value === 'boolean') {
      words[at] = ((value === null ? 0 : value ? 2 : 1) << 3) | CONSTANT;
    } else if (Number.isFinite(value)) {
      this.double[0] = value as number;
      words[at] = DOUBLE;
      words[end++] = this.halves[0]!;
      words[end++] = this.halves[1]!;
    } else if (typeof value !== 'object' || depth === MAX_DEPTH) {
      throw notJson(value);
    } else if (Array.isArray(value)) {
      words[at] = (value.length << 3) | ARRAY;
      for (let index = 0; index < value.length; index++) end = this.write(value[index], end, depth + 1);
    } else {
      const { number, sorted } = this.layoutOfObject(value as Record<string, unknown>);
      words[at] = (number << 3) | OBJECT;
      for (const key of sorted) end = this.write((value as Record<string, unknown>)[key], end, depth + 1);
    }
    return end;
  }

  private layoutOfObject(object: Record<string, unknown>): Layout {
    let node = this.trie;
    for (const key in object) {
      if (object[key] === undefined) continue;
      let child = node.children.get(key);
      if (!child) node.children.set(key, (child = { children: new Map() }));
      node = child;
    }
    // A Set, Map or Date has no keys, so without this check it would be encoded as {}.
    if (node === this.trie && !isRecord(object)) throw notJson(object);
    return (node.layout ??= this.layoutOf(Object.keys(object).filter((key) => object[key] !== undefined)));
  }

  protected layoutOf(keys: readonly string[]): Layout {
    const sorted = [...keys].sort();
    const known = this.layoutsByKeys.get(JSON.stringify(sorted));
    if (known) return known;
    const layout = { number: this.layouts.length, sorted, blank: Object.fromEntries(keys.map((key) => [key, null])) };
    this.layouts.push(layout);
    this.layoutsByKeys.set(JSON.stringify(sorted), layout);
    return layout;
  }

  /** Reads the value that starts at `cursor`, and moves `cursor` past it. */
  read(words: Int32Array): unknown {
    const word = words[this.cursor++]!;
    const payload = word >> 3;
    switch (word & 7) {
      case INTEGER:
        return payload;
      case DOUBLE:
        this.halves[0] = words[this.cursor++]!;
        this.halves[1] = words[this.cursor++]!;
        return this.double[0];
      case CONSTANT:
        return CONSTANTS[payload];
      case STRING:
        return this.strings[payload];
      case ARRAY: {
        const items: unknown[] = [];
        for (let index = 0; index < payload; index++) items.push(this.read(words));
        return items;
      }
      default: {
        const { sorted, blank } = this.layouts[payload]!;
        const object = { ...blank };
        for (const key of sorted) object[key] = this.read(words);
        return object;
      }
    }
  }
}

function notJson(value: unknown): RollstepError {
  return new RollstepError(
    'broken-rule',
    `A state or key must be a JSON tree, and one holds ${show(value)}. checkGame will show where.`,
  );
}

/**
 * Typed arrays below this length grow fourfold, which saves two thirds of the copying. Longer ones only double, since
 * growing fourfold would reserve too much memory.
 */
const DOUBLES_FROM = 2 ** 23;

/**
 * Returns the typed array if it has `needed` elements, or else a larger copy. Untouched elements use no physical
 * memory.
 */
export function withCapacity<Column extends Int32Array | Float64Array | Uint8Array>(
  column: Column,
  needed: number,
): Column {
  if (needed <= column.length) return column;
  const length = Math.max(needed, column.length * (column.length < DOUBLES_FROM ? 4 : 2));
  const larger = new (column.constructor as new (length: number) => Column)(length);
  larger.set(column);
  return larger;
}
