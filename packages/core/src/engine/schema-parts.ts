// The little that the engine reads of a schema's structure: its public `def`. A zod 3 schema has none.
import { valueAt } from '../json/json.js';
import type { Schema } from './schema.js';

interface Structure {
  readonly innerType?: Schema;
  readonly in?: Schema;
  readonly getter?: () => Schema;
  readonly defaultValue?: unknown;
  readonly catchValue?: unknown;
  readonly mode?: string;
  readonly options?: readonly Schema[];
  readonly shape?: Readonly<Record<string, Schema>>;
  readonly element?: Schema;
  readonly valueType?: Schema;
}

/** What a schema takes in, beneath any default, nullable or transform, and with the outermost default. */
export function structureOf(schema: Schema | undefined): Structure {
  const def = (schema as { def?: Structure } | undefined)?.def ?? {};
  const inner = def.innerType ?? def.in ?? def.getter?.();
  return inner ? { ...structureOf(inner), ...def } : def;
}

/** The schema of one key of an object, record or array, if it has one. */
export function partOf(structure: Structure, key: PropertyKey): Schema | undefined {
  return (valueAt(structure, ['shape', key]) as Schema | undefined) ?? structure.element ?? structure.valueType;
}
