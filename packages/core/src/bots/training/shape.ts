// What random play shows about the JSON of a game's views or actions: how large its numbers are, and what its lists are
// like. The features of a trained bot are chosen from this, so that no game has to describe itself.

/** What has been seen at one place in a JSON tree. All the items of a list count as one place. */
export interface Shape {
  /** The largest magnitude of a number here. */
  largest?: number;
  /** Whether some number here could not be a seat. */
  isQuantity?: boolean;
  /** The least and the greatest length of a list here. */
  lengths?: [number, number];
  /** Whether some list here was out of ascending order, and whether some list was out of descending order. */
  unsorted?: [boolean, boolean];
  items?: Shape;
  fields?: Record<string, Shape>;
}

/** An object with more keys than this is a dictionary, whose further keys get no shape of their own. */
const MAX_FIELDS = 500;

/** Widens a shape to take in one more value. */
export function survey(shape: Shape, value: unknown, seats: number): void {
  if (typeof value === 'number') {
    if (Number.isFinite(value)) shape.largest = Math.max(shape.largest ?? 0, Math.abs(value));
    if (!(Number.isInteger(value) && value >= 0 && value < seats)) shape.isQuantity = true;
  } else if (Array.isArray(value)) {
    const [least, most] = shape.lengths ?? [value.length, value.length];
    shape.lengths = [Math.min(least, value.length), Math.max(most, value.length)];
    const unsorted = (shape.unsorted ??= [false, false]);
    for (const [index, item] of (value as string[]).entries()) {
      survey((shape.items ??= {}), item, seats);
      if (index === 0) continue;
      const isComparable = typeof item !== 'object' && typeof value[index - 1] === typeof item;
      unsorted[0] ||= !isComparable || value[index - 1] > item;
      unsorted[1] ||= !isComparable || value[index - 1] < item;
    }
  } else if (typeof value === 'object' && value !== null) {
    const fields = (shape.fields ??= {});
    for (const [key, part] of Object.entries(value)) {
      if (!Object.hasOwn(fields, key) && key !== '__proto__' && Object.keys(fields).length < MAX_FIELDS)
        fields[key] = {};
      if (Object.hasOwn(fields, key)) survey(fields[key]!, part, seats);
    }
  }
}
