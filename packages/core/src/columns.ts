/** A shorter column grows fourfold, which spares two thirds of the copying. A longer one would reserve too much. */
const DOUBLES_FROM = 2 ** 23;

/** A typed array with room for index `needed - 1`: the same one, or a larger copy. Unused room takes no memory. */
export function grown<Column extends Int32Array | Float64Array | Uint8Array>(column: Column, needed: number): Column {
  if (needed <= column.length) return column;
  const length = Math.max(needed, column.length * (column.length < DOUBLES_FROM ? 4 : 2));
  const larger = new (column.constructor as new (length: number) => Column)(length);
  larger.set(column);
  return larger;
}
