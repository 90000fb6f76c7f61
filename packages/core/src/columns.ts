/** A typed array with room for index `needed - 1`: the same one, or a larger copy. Unused room takes no memory. */
export function grown<Column extends Int32Array | Float64Array | Uint8Array>(column: Column, needed: number): Column {
  if (needed <= column.length) return column;
  const larger = new (column.constructor as new (length: number) => Column)(Math.max(needed, column.length * 2));
  larger.set(column);
  return larger;
}
