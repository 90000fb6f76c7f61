// A 64-bit, non-cryptographic hash of JSON values. It multiplies and shifts two 32-bit lanes, and ends with the
// finalizer of MurmurHash3 (Appleby, 2011). Logs, saves and strategies store these hashes, so the hash of a value must
// never change.

/** The state of a hash while it is being computed: two 32-bit integers that are updated independently. */
interface Lanes {
  x: number;
  y: number;
}

const BYTE_AS_HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));
const bytes = new DataView(new ArrayBuffer(8));

/** Hashes a JSON value to 16 hexadecimal digits. The order of an object's keys does not affect the hash. */
export function hashJson(value: unknown): string {
  const lanes = { x: 1, y: 2 };
  feedValue(lanes, value);
  return hex(mix(lanes.x)) + hex(mix(lanes.y));
}

/**
 * Scrambles a 32-bit integer with MurmurHash3's finalizer, a bijection in which every input bit affects every output
 * bit.
 */
export function mix(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

function hex(word: number): string {
  const byte = (shift: number): string => BYTE_AS_HEX[(word >>> shift) & 255]!;
  return byte(24) + byte(16) + byte(8) + byte(0);
}

function feed(lanes: Lanes, word: number): void {
  const x = Math.imul(lanes.x ^ word, 0x9e3779b1);
  const y = Math.imul(lanes.y + word, 0x85ebca77);
  lanes.x = x ^ (x >>> 15);
  lanes.y = y ^ (y >>> 13);
}

function feedString(lanes: Lanes, text: string): void {
  feed(lanes, 8 * text.length + 5);
  for (let index = 0; index < text.length; index++) feed(lanes, text.charCodeAt(index));
}

/** Adds a value to the hash. Each value starts with a tag from 1 to 7, so that different types hash differently. */
function feedValue(lanes: Lanes, value: unknown): void {
  if (typeof value === 'number') {
    // Adding 0 turns -0 into 0, as JSON does.
    bytes.setFloat64(0, value + 0);
    feed(lanes, 4);
    feed(lanes, bytes.getInt32(0));
    feed(lanes, bytes.getInt32(4));
  } else if (typeof value === 'string') {
    feedString(lanes, value);
  } else if (typeof value !== 'object' || value === null) {
    feed(lanes, value === true ? 3 : value === false ? 2 : 1);
  } else if (Array.isArray(value)) {
    feed(lanes, 8 * value.length + 6);
    for (let index = 0; index < value.length; index++) feedValue(lanes, value[index]);
  } else {
    feedObject(lanes, value as Record<string, unknown>);
  }
}

/** Adds an object to the hash as the sum of the hashes of its entries, because a sum is the same in any key order. */
function feedObject(lanes: Lanes, object: Record<string, unknown>): void {
  let x = 0;
  let y = 0;
  for (const key in object) {
    if (object[key] === undefined) continue;
    const entry = { x: 1, y: 2 };
    feedString(entry, key);
    feedValue(entry, object[key]);
    x = (x + mix(entry.x)) | 0;
    y = (y + mix(entry.y)) | 0;
  }
  feed(lanes, 7);
  feed(lanes, x);
  feed(lanes, y);
}
