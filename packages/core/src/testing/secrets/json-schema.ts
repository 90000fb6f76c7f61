// Converts a zod schema to a JSON Schema of its input, from which sample actions are generated. Only the public API of
// zod 4, zod/mini or zod 3 is used.
import type * as z3 from 'zod/v3';
import { type $ZodTypes, type JSONSchema, registry, safeParse, toJSONSchema } from 'zod/v4/core';
import type { Schema } from '../../validation/schema.js';

export type JsonSchema = JSONSchema.JSONSchema;

/** A recursive schema is expanded to this depth. */
const MAX_DEPTH = 6;

/** The JSON Schema of a schema's input. A part that is not described is `{}`, as is the absence of an optional one. */
export function inputSchemaOf(schema: Schema): JsonSchema {
  // zod's guide for library authors tells the two versions apart by this key.
  return '_zod' in schema ? fromZod4(schema, 0) : fromZod3(schema, 0);
}

/**
 * Converts a zod 4 schema. `toJSONSchema` gets only the leaves, since it never returns on a `lazy` schema that builds a
 * new schema at each level.
 */
function fromZod4(given: unknown, depth: number): JsonSchema {
  if (depth > MAX_DEPTH) return {};
  const schema = given as $ZodTypes & { def?: $ZodTypes['_zod']['def'] };
  const { def } = schema;
  const part = (inner: unknown): JsonSchema => fromZod4(inner, depth + 1);
  if (def && 'innerType' in def)
    return { anyOf: [fromZod4(def.innerType, depth), def.type === 'nullable' ? { type: 'null' } : {}] };

  switch (def?.type) {
    case 'lazy':
      return part(def.getter());
    case 'pipe':
      // Both sides are used, because `z.preprocess` keeps the real shape on the output side of the pipe.
      return { anyOf: [fromZod4(def.in, depth), fromZod4(def.out, depth)] };
    case 'union':
      return { anyOf: def.options.map(part) };
    case 'intersection':
      return { allOf: [part(def.left), part(def.right)] };
    case 'tuple':
      return { type: 'array', prefixItems: def.items.map(part) };
    case 'array':
      return { type: 'array', items: part(def.element), minItems: leastLength(safeParse(schema, []).error?.issues) };
    case 'record':
      return { type: 'object', propertyNames: part(def.keyType), additionalProperties: part(def.valueType) };
    case 'object':
      return objectOf(def.shape, part);
    default:
      // With an empty registry, a game's own `.meta()` does not override a bound.
      return toJSONSchema(schema, { io: 'input', unrepresentable: 'any', metadata: registry() });
  }
}

function objectOf(shape: object, part: (field: unknown) => JsonSchema): JsonSchema {
  const properties = Object.fromEntries(Object.entries(shape).map(([key, field]) => [key, part(field)]));
  return { type: 'object', properties };
}

/** Reads an array schema's minimum length from the issues that it reports for an empty array. */
function leastLength(issues: readonly { code: string; minimum?: unknown }[] = []): number {
  return Number(issues.find(({ code }) => code === 'too_small')?.minimum ?? 0);
}

/** The public members by which the classes of zod 3 differ. `instanceof` would fail for another copy of zod. */
type Zod3 = Partial<
  Pick<z3.ZodNumber, 'minValue' | 'maxValue' | 'isInt'> &
    Pick<z3.ZodString, 'minLength'> &
    Record<'value' | 'element' | 'valueSchema' | 'schema', unknown> &
    Record<'options' | 'items', readonly unknown[]> &
    Record<'shape' | 'enum', Readonly<Record<string, unknown>>> &
    Record<'unwrap' | 'innerType' | 'removeDefault' | 'removeCatch', () => unknown>
> &
  Pick<z3.ZodType, 'safeParse'>;

/** Converts a zod 3 schema by reading its public getters, since zod 3 has no `toJSONSchema`. */
function fromZod3(given: unknown, depth: number): JsonSchema {
  if (depth > MAX_DEPTH) return {};
  const schema = given as Zod3;
  const part = (inner: unknown): JsonSchema => fromZod3(inner, depth + 1);
  const wrapped = schema.unwrap?.() ?? schema.innerType?.() ?? schema.removeDefault?.() ?? schema.removeCatch?.();

  if (wrapped) return { anyOf: [fromZod3(wrapped, depth), { type: 'null' }, {}] };
  if (schema.schema) return part(schema.schema);
  if ('value' in schema) return { const: schema.value } as JsonSchema;
  if (schema.enum) return { enum: Object.values(schema.enum) } as JsonSchema;
  if (schema.options) return { anyOf: schema.options.map(part) };
  if (schema.items) return { type: 'array', prefixItems: schema.items.map(part) };
  if (schema.valueSchema) return { type: 'object', additionalProperties: part(schema.valueSchema) };
  if (schema.element)
    return { type: 'array', items: part(schema.element), minItems: leastLength(schema.safeParse([]).error?.issues) };
  if (schema.shape) return objectOf(schema.shape, part);
  if ('minLength' in schema) return { type: 'string', minLength: schema.minLength ?? 0 };
  if (!('isInt' in schema)) return { enum: [false, true, null] };
  const { isInt, minValue, maxValue } = schema;
  const bounds = { minimum: minValue ?? -Infinity, maximum: maxValue ?? Infinity };
  return { type: isInt ? 'integer' : 'number', ...bounds, ...stepOf(schema) };
}

/**
 * Finds a zod 3 number's `multipleOf`. There is no getter for it, so it is read from the issue for a refused number.
 */
function stepOf(schema: Zod3): { multipleOf?: number } {
  const issues = [1, Math.PI].flatMap((value) => schema.safeParse(value).error?.issues ?? []);
  const offStep = issues.find((issue) => issue.code === 'not_multiple_of');
  return offStep ? { multipleOf: Number(offStep.multipleOf) } : {};
}
