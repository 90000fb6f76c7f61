import { RollstepError } from '../api/errors.js';
import { cloneValidJson } from '../json/clone-valid.js';
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { show, showPath } from '../json/show.js';
import { isRecord, type Path, valueAt, withValueAt } from '../json/tree.js';
import { partOf, type Schema, structureOf, validate, validateUntrusted } from '../validation/schema.js';
import type { Definition } from './definition.js';

/**
 * What went into the config's schema, and what came out. They differ by defaults and transforms. Where the input of a
 * stored config is lost, as after a migration, `settings` is only the nearest input that the schema accepts.
 */
export interface Configured {
  readonly settings: unknown;
  readonly config: unknown;
}

/**
 * For each stored config whose input is lost, how to carry its values over to the config that overrides give.
 * `restoreConfig` fills this in, so that a program that opens no files does not bundle that code.
 */
export const rebasers = new WeakMap<object, (after: unknown, overrides: unknown, whole: boolean) => unknown>();

const NEEDS_DEFAULTS = '. Give each setting a default that fits, and each nested object .prefault({})';

/** The frozen config that `overrides` make of `base`, with defaults filled in. A bad one throws. */
export function resolveConfig(
  { id, config: schema }: Definition,
  base: Configured,
  overrides: unknown,
  allNew?: boolean,
): Configured {
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-config', `Bad config for ${id}: ${problem}.`);
  };
  if (!isRecord(overrides)) return refuse(`expected an object of settings; got ${show(overrides)}`);
  const given = cloneValidJson(overrides, 'config');
  if (!given.ok) return refuse(given.problem);

  // A whole config that comes back holds what the transforms gave, so only what differs in it is a new setting.
  const whole = !allNew && !!base.config && base.settings !== base.config && !droppedKey(base.config, given.value);
  const settings = merge(schema, base.settings, given.value, base.config, whole);
  const fitted = schema && validate(schema, settings, 'config');
  if (fitted?.ok === false) return refuse(fitted.problem + (equal(settings, {}) ? NEEDS_DEFAULTS : ''));
  const config = cloneValidJson(fitted ? fitted.value : {}, 'config');
  if (!config.ok) return refuse(config.problem);

  const dropped = droppedKey(given.value, config.value, schema);
  if (dropped) return refuse(notASetting(dropped));
  const rebase = rebasers.get(base.config as object);
  return { settings, config: rebase ? rebase(config.value, given.value, whole) : frozenCopy(config.value) };
}

/** The settings to build on: the config itself, unless its schema would change it when read again. */
export function settingsOf({ config: schema }: Definition, { settings, config }: Configured): unknown {
  const again = schema && validateUntrusted(schema, config, 'config');
  return !again || (again.ok && keeps(again.value, config)) ? config : settings;
}

/** Whether a config has every value of an earlier one. It may have more settings. */
export function keeps(config: unknown, earlier: unknown): boolean {
  if (!isRecord(config) || !isRecord(earlier)) return equal(config, earlier);
  return Object.keys(earlier).every((key) => keeps(valueAt(config, [key]), earlier[key]));
}

/** What to say of a key that the schema does not know. */
export function notASetting(path: Path): string {
  return `${showPath(path)} is not a setting of this game. Check its spelling, or leave it out`;
}

/** The input that overrides make of `base`. If they are a `whole` config, a value that equals `config`'s is no override. */
export function merge(
  schema: Schema | undefined,
  base: unknown,
  given: unknown,
  config?: unknown,
  whole?: boolean,
): unknown {
  const structure = structureOf(schema);
  const from = [base === undefined && config ? structure.defaultValue : base, config].find(isRecord);
  if (!from || !isRecord(given)) return given;

  if (structure.options) {
    const takes = (taker: Schema | undefined, value: unknown, kept = given): boolean => {
      const fitted = taker && validateUntrusted(taker, value, '');
      return !!fitted?.ok && !droppedKey(kept, fitted.value, taker);
    };
    const variant = structure.options.find((option) => takes(option, from, {}));
    const merged = merge(variant, from, given, config, whole);
    return !takes(schema, merged) && !takes(variant, given) && takes(schema, given) ? given : merged;
  }
  const merged = { ...from };
  for (const [key, value] of Object.entries(given)) {
    const held = valueAt(config, [key]);
    if (!(whole && equal(value, held))) merged[key] = merge(partOf(structure, key), from[key], value, held, whole);
  }
  return merged;
}

/** `z.object` drops unknown keys without a word, which would hide a misspelt setting. A transform may drop a known one. */
function droppedKey(given: unknown, kept: unknown, schema?: Schema, path: Path = ['config']): Path | undefined {
  if (!isRecord(given) || !isRecord(kept)) return undefined;
  for (const key of Object.keys(given)) {
    const part = partOf(structureOf(schema), key);
    const known = part ?? Object.hasOwn(kept, key);
    const dropped = known ? droppedKey(given[key], kept[key], part, [...path, key]) : [...path, key];
    if (dropped) return dropped;
  }
  return undefined;
}

/**
 * Overrides for `config` that also set `value` at `path`. An array is replaced whole, so the rest of it comes along.
 * An index outside its array throws.
 */
export function withOverride(overrides: unknown, config: unknown, path: readonly string[], value: unknown): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const parent = overrides ?? (Array.isArray(config) ? config : {});
  const child = withOverride(valueAt(parent, [key]), valueAt(config, [key]), rest, value);
  if (!Array.isArray(parent)) return { ...(isRecord(parent) ? parent : {}), [key]: child };
  if (/^\d+$/.test(key) && Number(key) < parent.length) return withValueAt(parent, [key], child);
  const expected = `an index from 0 to ${parent.length - 1}`;
  throw new RollstepError('invalid-argument', `In the path of a setting, expected ${expected}; got ${show(key)}.`);
}
