// Checks a config that has already come out of its schema, without transforming it again. zod can parse only input, so
// wherever a parse would refuse or change a value, this follows the schema's `def` down to the transform and past it.
import * as z from 'zod/mini';
import { equal } from '../json/compare.js';
import { show, showPath } from '../json/show.js';
import { isRecord, type Path, valueAt } from '../json/tree.js';
import {
  firstIssue,
  firstIssueIfLarge,
  partOf,
  type Schema,
  structureOf,
  type Validated,
  validateUntrusted,
} from '../validation/schema.js';
import { keeps, notASetting } from './config.js';

interface Def {
  readonly type: string;
  readonly checks?: readonly z.core.$ZodCheck<unknown>[];
  readonly innerType?: Schema;
  readonly getter?: () => Schema;
  readonly out?: Schema;
  readonly options?: readonly Schema[];
  readonly shape?: Readonly<Record<string, Schema>>;
  readonly catchall?: Schema;
  readonly keyType?: Schema;
  readonly valueType?: Schema;
  readonly element?: Schema;
  readonly items?: readonly Schema[];
  readonly rest?: Schema;
}

/** One part of a config. Its `examples` are values that the schema is known to produce at the same path. */
interface Setting {
  readonly value: unknown;
  readonly path: Path;
  readonly examples: readonly unknown[];
}

/** A zod 3 schema has no `def`, and so is checked only as a whole. */
const defOf = (schema: Schema): Def => (schema as { def?: Def }).def ?? { type: 'unknown' };

/** Returns the config with defaults for its missing settings, or the reason why the schema cannot have produced it. */
export function checkOutput(schema: Schema, config: unknown, examples: readonly unknown[]): Validated<unknown> {
  return check(schema, { value: config, path: ['config'], examples });
}

/** Parses settings that came from outside with the config schema. It never throws. */
export function parseInput(schema: Schema, input: unknown): Validated<unknown> {
  const problem = firstIssueIfLarge(schema, input, 'config');
  return problem ? { ok: false, problem } : validateUntrusted(schema, input, 'config');
}

/** Parses one part of the settings. If the part is invalid, the problem names its `path`. */
function parseAt(schema: Schema, input: unknown, path: Path): Validated<unknown> {
  const parsed = parseInput(schema, input);
  return parsed.ok ? parsed : { ok: false, problem: firstIssue(schema, input, path) ?? parsed.problem };
}

function check(schema: Schema, setting: Setting): Validated<unknown> {
  const { value, path, examples } = setting;
  const parsed = parseAt(schema, value, path);
  if (value === undefined || (parsed.ok && keeps(parsed.value, value))) return parsed;
  if (examples.some((example) => equal(example, value))) return { ok: true, value };

  // Only the checks that follow the last `.overwrite`, such as `.trim()`, apply to the output. A check has no `def` of
  // its own, so its kind is read from `_zod.def`, which zod documents for library authors.
  const { checks = [], out, type } = defOf(schema);
  const overwrite = checks.map(({ _zod }) => _zod.def.check).lastIndexOf('overwrite');
  const isOpaque = overwrite >= 0 || type === 'intersection' || (out && defOf(out).type) === 'transform';
  const checked = isOpaque ? checkOpaque(schema, setting, parsed) : (checkInside(schema, setting) ?? parsed);
  const refinements = checks.slice(overwrite + 1);
  if (!checked.ok || refinements.length === 0) return checked;
  return parseAt(z.unknown().check(...refinements), checked.value, path);
}

/** Checks a value against the schemas that `schema` is composed of. Returns undefined if none of them applies. */
function checkInside(schema: Schema, setting: Setting): Validated<unknown> | undefined {
  const { value } = setting;
  const def = defOf(schema);
  const inner = def.out ?? def.innerType ?? def.getter?.();
  if (inner) {
    const checked = check(inner, setting);
    return checked.ok || def.type !== 'catch' ? checked : undefined;
  }
  if (def.options) {
    const variants = def.options.map((option) => check(option, setting));
    const problem = `${showPath(setting.path)}: it fits none of the allowed forms, got ${show(value)}`;
    return variants.find(({ ok }) => ok) ?? { ok: false, problem };
  }
  const { shape, catchall, keyType, valueType, element, items, rest } = def;
  if (Array.isArray(value) && (element ?? items)) {
    const indices = Array.from({ length: Math.max(value.length, items?.length ?? 0) }, (_, index) => index);
    return checkParts(setting, indices, (index) => element ?? items?.[index] ?? rest);
  }
  if (!isRecord(value) || !(shape ?? keyType)) return undefined;
  const keys = new Set([...Object.keys(shape ?? {}), ...Object.keys(value)]);
  return checkParts(setting, [...keys], (key) => {
    if (shape) return Object.hasOwn(shape, key) ? shape[key] : catchall && defOf(catchall).type !== 'never' && catchall;
    const isKey = (form: unknown): boolean => check(keyType!, { value: form, path: [], examples: [] }).ok;
    return (isKey(key) || isKey(Number(key))) && valueType;
  });
}

function checkParts<Key extends string | number>(
  { value, path, examples }: Setting,
  keys: readonly Key[],
  schemaOf: (key: Key) => Schema | undefined | false,
): Validated<unknown> {
  const result = (Array.isArray(value) ? [] : {}) as Record<Key, unknown>;
  for (const key of keys) {
    const [schema, at] = [schemaOf(key), [...path, key]];
    if (!schema) return { ok: false, problem: notASetting(at) };
    const part = check(schema, { value: valueAt(value, [key]), path: at, examples: examplesAt(examples, key) });
    if (!part.ok) return part;
    if (part.value !== undefined) result[key] = part.value;
  }
  return { ok: true, value: result };
}

/** Returns the part of each example under `key`. If an example array is too short, its first item is used. */
function examplesAt(examples: readonly unknown[], key: string | number): unknown[] {
  return examples
    .map((example) => valueAt(example, [key]) ?? (Array.isArray(example) ? (example[0] as unknown) : undefined))
    .filter((part) => part !== undefined);
}

/**
 * Checks the output of a transform. No schema describes that output, so the value must have the shape of an output that
 * the transform is known to produce.
 */
function checkOpaque(schema: Schema, setting: Setting, parsed: Validated<unknown>): Validated<unknown> {
  const { path, examples } = setting;
  let { value } = setting;
  const input = structureOf(schema) as Def & { entries?: object; values?: unknown[] };
  const refusal = (advice = ''): Validated<unknown> => ({
    ok: false,
    problem: `${showPath(path)}: expected a value that its transform gives, got ${show(value)}${advice}`,
  });

  const choices: unknown[] | undefined = input.values ?? (input.entries && Object.values(input.entries));
  if (choices) {
    const outputs = [...choices, null, undefined].map((choice) => parseInput(schema, choice));
    return outputs.some((output) => output.ok && equal(output.value, value)) ? { ok: true, value } : refusal();
  }

  // A transform of an object often leaves most settings alone, and those are checked against their own schemas. Any
  // setting that is missing gets its default.
  const byDefault = parseInput(schema, {});
  if (input.shape && isRecord(value) && byDefault.ok) {
    const filled = { ...value };
    for (const key of Object.keys(input.shape)) {
      const [part, defaultValue] = [partOf(structureOf(schema), key)!, valueAt(byDefault.value, [key])];
      if (defaultValue === undefined) continue;
      if (filled[key] === undefined) filled[key] = defaultValue;
      const untouched = parseInput(part, undefined);
      if (!untouched.ok || !equal(untouched.value, defaultValue)) continue;
      const checked = check(part, { value: filled[key], path: [...path, key], examples: examplesAt(examples, key) });
      if (!checked.ok) return checked;
    }
    value = filled;
  }

  const known = [...examples, ...[parsed, byDefault].flatMap((output) => (output.ok ? [output.value] : []))];
  if (known.some((example) => hasShapeOf(value, example))) return { ok: true, value };
  return refusal('. If the transform can give that, follow it with .pipe() and a schema of its output');
}

/** Whether a value has an example's JSON type, and its keys, at every depth. */
function hasShapeOf(value: unknown, example: unknown): boolean {
  if (Array.isArray(value) && Array.isArray(example))
    return example.length === 0 || value.every((item) => example.some((other) => hasShapeOf(item, other)));
  if (isRecord(value) && isRecord(example))
    return Object.keys({ ...value, ...example }).every((key) => hasShapeOf(value[key], example[key]));
  return typeof value === 'object' ? value === example : typeof value === typeof example;
}
