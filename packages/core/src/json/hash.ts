// A 64-bit, non-cryptographic hash of JSON values. It multiplies and shifts two 32-bit lanes, and ends with the
// finalizer of MurmurHash3 (Appleby, 2011). Logs, saves, strategies and hosts store these hashes, so the hash of a value must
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
    // V8 spreads a frozen array much faster than it reads one item by item.
    const items = [...(value as unknown[])];
    for (let index = 0; index < items.length; index++) feedValue(lanes, items[index]);
  } else {
    feedObject(lanes, value as Record<string, unknown>);
  }
}

/** Adds an object to the hash as the sum of the hashes of its entries, because a sum is the same in any key order. */
function feedObject(lanes: Lanes, object: Record<string, unknown>): void {
  // Each entry is hashed afresh in the same lanes, which are put back afterwards.
  const { x: outerX, y: outerY } = lanes;
  let x = 0;
  let y = 0;
  for (const key in object) {
    const part = object[key];
    if (part === undefined) continue;
    lanes.x = 1;
    lanes.y = 2;
    feedString(lanes, key);
    feedValue(lanes, part);
    x = (x + mix(lanes.x)) | 0;
    y = (y + mix(lanes.y)) | 0;
  }
  lanes.x = outerX;
  lanes.y = outerY;
  feed(lanes, 7);
  feed(lanes, x);
  feed(lanes, y);
}

/**
 * Hashes how one JSON value became another, to two 32-bit integers. Each changed value is hashed with its path, and the
 * results are summed, as in Zobrist hashing (Zobrist, 1970). Parts that the two values share are not read.
 */
export function hashChanges(before: unknown, after: unknown): [number, number] {
  const sum = { x: 0, y: 0 };
  if (before !== after) addChanges(sum, { x: 1, y: 2 }, before, after);
  return [sum.x, sum.y];
}

/** Adds the changes at one place to `sum`. `path` holds the hash of that place, and is used up. */
function addChanges(sum: Lanes, path: Lanes, before: unknown, after: unknown): void {
  const { x, y } = path;
  if (typeof after !== 'object' || after === null) {
    if (after !== undefined) feedValue(path, after);
    return addTo(sum, path);
  }
  const isArray = Array.isArray(after);
  const isAlike = typeof before === 'object' && before !== null && Array.isArray(before) === isArray;
  if (!isAlike || (isArray && (before as unknown[]).length !== after.length)) {
    feed(path, isArray ? 8 * after.length + 6 : 7);
    addTo(sum, path);
  }
  const visit = (place: string | number, old: unknown, part: unknown): void => {
    if (old === part) return;
    path.x = x;
    path.y = y;
    if (typeof place === 'string') feedString(path, place);
    else feed(path, 8 * place);
    addChanges(sum, path, old, part);
  };
  if (isArray) {
    const [olds, items] = [isAlike ? [...(before as unknown[])] : [], [...(after as unknown[])]];
    for (let index = 0; index < items.length; index++) visit(index, olds[index], items[index]);
    return;
  }
  const [olds, parts] = [isAlike ? before : {}, after] as [Record<string, unknown>, Record<string, unknown>];
  for (const key in parts) visit(key, olds[key], parts[key]);
  for (const key in olds) if (!Object.hasOwn(parts, key)) visit(key, olds[key], undefined);
}

function addTo(sum: Lanes, { x, y }: Lanes): void {
  sum.x = (sum.x + mix(x)) | 0;
  sum.y = (sum.y + mix(y)) | 0;
}
