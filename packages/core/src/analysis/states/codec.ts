import { RollstepError } from '../../error.js';
import { MAX_DEPTH } from '../../json/adopt.js';
import { isRecord } from '../../json/json.js';
import { show } from '../../json/show.js';
import { grown } from './columns.js';

/** The kind of a value is in the low three bits of its first word. */
const INTEGER = 0;
const DOUBLE = 1;
const CONSTANT = 2;
const STRING = 3;
const ARRAY = 4;
const OBJECT = 5;

const CONSTANTS = [null, false, true];

/** A set of keys. Values are written in sorted order, and read back in the order that was seen first. */
interface Shape {
  readonly id: number;
  readonly sorted: readonly string[];
  readonly blank: Readonly<Record<string, unknown>>;
}

/** A trie of keys in the order in which they come, which finds an object's shape without sorting. */
interface KeyTrie {
  readonly children: Map<string, KeyTrie>;
  shape?: Shape;
}

/** Writes JSON trees as 32-bit words, and reads them back. Equal trees give equal words, whatever their key order. */
export class Codec {
  /** The latest tree written, up to `length`. */
  words: Int32Array = new Int32Array(64);
  length = 0;

  private readonly double = new Float64Array(1);
  private readonly halves = new Int32Array(this.double.buffer);
  private readonly strings: string[] = [];
  private readonly stringIds = new Map<string, number>();
  private readonly shapes: Shape[] = [];
  private readonly shapesByKeys = new Map<string, Shape>();
  private readonly trie: KeyTrie = { children: new Map() };
  private cursor = 0;

  encode(tree: unknown): void {
    this.length = 0;
    this.write(tree, 0);
  }

  /** A fresh, mutable tree. */
  decode(words: Int32Array, start: number): unknown {
    this.cursor = start;
    return this.read(words);
  }

  private push(word: number): void {
    if (this.length === this.words.length) this.words = grown(this.words, this.length + 1);
    this.words[this.length++] = word;
  }

  private write(value: unknown, depth: number): void {
    if (typeof value === 'number') {
      if ((value << 3) >> 3 === value) return this.push((value << 3) | INTEGER);
      if (!Number.isFinite(value)) throw notJson(value);
      this.double[0] = value;
      this.push(DOUBLE);
      this.push(this.halves[0]!);
      this.push(this.halves[1]!);
    } else if (typeof value === 'string') {
      if (!this.stringIds.has(value)) this.stringIds.set(value, this.strings.push(value) - 1);
      this.push((this.stringIds.get(value)! << 3) | STRING);
    } else if (value === null || typeof value === 'boolean') {
      this.push(((value === null ? 0 : value ? 2 : 1) << 3) | CONSTANT);
    } else if (typeof value !== 'object' || depth === MAX_DEPTH) {
      throw notJson(value);
    } else if (Array.isArray(value)) {
      this.push((value.length << 3) | ARRAY);
      for (let index = 0; index < value.length; index++) this.write(value[index], depth + 1);
    } else {
      const { id, sorted } = this.shapeOf(value as Record<string, unknown>);
      this.push((id << 3) | OBJECT);
      for (let index = 0; index < sorted.length; index++)
        this.write((value as Record<string, unknown>)[sorted[index]!], depth + 1);
    }
  }

  private shapeOf(object: Record<string, unknown>): Shape {
    let node = this.trie;
    for (const key in object) {
      if (object[key] === undefined) continue;
      let child = node.children.get(key);
      if (!child) node.children.set(key, (child = { children: new Map() }));
      node = child;
    }
    // A Set, Map or Date has no keys, and would pass for {}.
    if (node === this.trie && !isRecord(object)) throw notJson(object);
    return (node.shape ??= this.addShape(Object.keys(object).filter((key) => object[key] !== undefined)));
  }

  private addShape(keys: string[]): Shape {
    const sorted = [...keys].sort();
    const known = this.shapesByKeys.get(JSON.stringify(sorted));
    if (known) return known;
    const shape = { id: this.shapes.length, sorted, blank: Object.fromEntries(keys.map((key) => [key, null])) };
    this.shapes.push(shape);
    this.shapesByKeys.set(JSON.stringify(sorted), shape);
    return shape;
  }

  private read(words: Int32Array): unknown {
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
        const { sorted, blank } = this.shapes[payload]!;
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
