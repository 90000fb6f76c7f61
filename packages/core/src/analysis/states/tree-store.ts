import { grown } from '../../columns.js';
import type { Codec } from '../../engine/codec.js';
import { mix } from '../../random/hash.js';

/** JSON trees, packed off the JavaScript heap and numbered in the order in which they were added. */
export class TreeList {
  size = 0;
  protected words: Int32Array = new Int32Array(1024);
  protected starts: Int32Array = new Int32Array(256);

  constructor(protected readonly codec: Codec) {}

  get bytes(): number {
    return 4 * (this.starts[this.size]! + this.size);
  }

  /** A fresh, mutable copy. */
  get(id: number): unknown {
    return this.codec.decode(this.words, this.starts[id]!);
  }

  push(tree: unknown): number {
    this.codec.encode(tree);
    return this.pushEncoded();
  }

  protected pushEncoded(): number {
    const { words, length } = this.codec;
    const start = this.starts[this.size]!;
    this.words = grown(this.words, start + length);
    for (let index = 0; index < length; index++) this.words[start + index] = words[index]!;
    this.starts = grown(this.starts, this.size + 2);
    this.starts[this.size + 1] = start + length;
    return this.size++;
  }
}

/** A TreeList in which equal trees have one number. A hash only finds candidates: whole trees are compared. */
export class TreeSet extends TreeList {
  /** Open addressing. A slot is two words: a tree's hash, and its number plus one. */
  private slots = new Int32Array(1024);

  /** The tree's number, or -1. */
  find(tree: unknown): number {
    return this.slots[this.slotOf(this.encodeAndHash(tree)) + 1]! - 1;
  }

  /** The tree's number, which is `size - 1` if it is new. */
  intern(tree: unknown): number {
    const hash = this.encodeAndHash(tree);
    const slot = this.slotOf(hash);
    if (this.slots[slot + 1] !== 0) return this.slots[slot + 1]! - 1;
    this.slots[slot] = hash;
    this.slots[slot + 1] = this.pushEncoded() + 1;
    if (this.size * 3 > this.slots.length) this.rehash();
    return this.size - 1;
  }

  private encodeAndHash(tree: unknown): number {
    this.codec.encode(tree);
    const { words, length } = this.codec;
    let hash = 0;
    for (let index = 0; index < length; index++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[index]!, 0x9e3779b1);
    return mix(hash);
  }

  /** The slot that holds the tree just encoded, or else the empty one where it belongs. */
  private slotOf(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0 && !(slots[slot] === hash && this.isEncoded(slots[slot + 1]! - 1)))
      slot = (slot + 2) & mask;
    return slot;
  }

  private isEncoded(id: number): boolean {
    const { words, length } = this.codec;
    const start = this.starts[id]!;
    // No tree's words begin with another's, so the lengths need no comparing.
    for (let index = 0; index < length; index++) if (this.words[start + index] !== words[index]) return false;
    return true;
  }

  private rehash(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from]! & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    this.slots = slots;
  }
}
