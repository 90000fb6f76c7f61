// A list and a set of JSON trees, such as states. They are stored in typed arrays, outside the JavaScript heap, so that
// millions of them take little memory and cost the garbage collector nothing.

import { mix } from '../json/hash.js';
import { type Codec, withCapacity } from './codec.js';

/**
 * A list of encoded JSON trees. Each tree has an id, which is the next free one unless the caller gives a higher one.
 */
export class TreeList {
  /** One more than the highest id in the list. */
  size = 0;
  /** The stored trees, end to end. Each is its id followed by its encoded words. */
  protected words: Int32Array = new Int32Array(1024);
  private used = 0;
  private starts: Int32Array = new Int32Array(256);

  constructor(protected readonly codec: Codec) {}

  get bytes(): number {
    return 4 * (this.used + this.size);
  }

  /** Returns a new, mutable copy of the tree with this id. */
  get(id: number): unknown {
    return this.codec.decode(this.words, this.starts[id]!);
  }

  add(tree: unknown, id: number = this.size): void {
    this.codec.encode(tree);
    this.addEncoded(id);
  }

  /** Stores the tree that the codec encoded last, and returns the index at which its words start. */
  protected addEncoded(id: number): number {
    const { words: encoded, length } = this.codec;
    const start = this.used + 1;
    this.used = start + length;
    if (this.used > this.words.length) this.words = withCapacity(this.words, this.used);
    if (id >= this.starts.length) this.starts = withCapacity(this.starts, id + 1);
    const { words } = this;
    words[start - 1] = id;
    for (let index = 0; index < length; index++) words[start + index] = encoded[index]!;
    this.size = id + 1;
    return (this.starts[id] = start);
  }
}

/** A `TreeList` in which equal trees have the same id. Whole trees are compared, so a hash collision does no harm. */
export class TreeSet extends TreeList {
  /**
   * A hash table with open addressing and linear probing. A slot is two words: a tree's hash, and the index at which
   * its words start (0 in an empty slot). A lookup therefore misses the CPU cache at most twice.
   */
  private slots = new Int32Array(1024);
  private count = 0;

  /** Returns a tree's id, or -1 if the tree is not in the set. */
  find(tree: unknown): number {
    const start = this.slots[this.slotOf(this.encodeAndHash(tree)) + 1]!;
    return start === 0 ? -1 : this.words[start - 1]!;
  }

  /** Returns a tree's id. A tree that is not yet in the set is first added under `id`. */
  intern(tree: unknown, id: number = this.size): number {
    const hash = this.encodeAndHash(tree);
    const slot = this.slotOf(hash);
    const { slots } = this;
    if (slots[slot + 1] !== 0) return this.words[slots[slot + 1]! - 1]!;
    slots[slot] = hash;
    slots[slot + 1] = this.addEncoded(id);
    if (++this.count * 3 > slots.length) this.rehash();
    return id;
  }

  private encodeAndHash(tree: unknown): number {
    this.codec.encode(tree);
    const { words, length } = this.codec;
    let hash = 0;
    for (let index = 0; index < length; index++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[index]!, 0x9e3779b1);
    return mix(hash);
  }

  /** Returns the slot of the tree that the codec encoded last, or else the empty slot where that tree belongs. */
  private slotOf(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== 0 && !(slots[slot] === hash && this.equalsLastEncoded(slots[slot + 1]!)))
      slot = (slot + 2) & mask;
    return slot;
  }

  private equalsLastEncoded(start: number): boolean {
    const { words: encoded, length } = this.codec;
    const { words } = this;
    // No tree's encoding is a prefix of another's, so the lengths need not be compared.
    for (let index = 0; index < length; index++) if (words[start + index] !== encoded[index]) return false;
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
