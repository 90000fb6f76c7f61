// Resolves a game's config: merges overrides into the current settings, parses the result with the config schema, and
// refuses unknown keys. "Settings" are the schema's input, and the "config" is its output.
import { RollstepError } from '../api/errors.js';
import { cloneValidJson } from '../json/clone-valid.js';
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { show, showPath } from '../json/show.js';
import { isRecord, type Path, valueAt, withValueAt } from '../json/tree.js';
import { partOf, type Schema, structureOf, validate, validateUntrusted } from '../validation/schema.js';
import type { Definition } from './definition.js';

/**
 * The input (`settings`) and the output (`config`) of the config schema, which differ by defaults and transforms. If
 * the input of a stored config is lost, as after a migration, `settings` is only the nearest input that the schema
 * accepts.
 */
export interface Configured {
  readonly settings: unknown;
  readonly config: unknown;
}

/**
 * Maps each stored config whose input is lost to a function that carries its values over when overrides are applied.
 * `restoreConfig` adds the entries, so that a program that opens no files does not bundle that code.
 */
export const rebasers = new WeakMap<object, (after: unknown, overrides: unknown, whole: boolean) => unknown>();

const NEEDS_DEFAULTS = '. Give each setting a default that fits, and each nested object .prefault({})';

/**
 * Applies `overrides` to `base`, and returns the frozen config with its defaults filled in. A bad config throws
 * `invalid-config`. With `allNew`, every override counts as new input, even one that equals the current config's value.
 */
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

  // If the overrides are a whole config, they hold values that are already transformed. Only the values that differ
  // from the current config count as new settings, so that no transform is applied twice.
  const whole = !allNew && !!base.config && base.settings !== base.config && !droppedKey(base.config, given.value);
  const settings = merge(schema, base.settings, given.value, base.config, whole);
  const parsed = schema && validate(schema, settings, 'config');
  if (parsed?.ok === false) return refuse(parsed.problem + (equal(settings, {}) ? NEEDS_DEFAULTS : ''));
  const config = cloneValidJson(parsed ? parsed.value : {}, 'config');
  if (!config.ok) return refuse(config.problem);

  const dropped = droppedKey(given.value, config.value, schema);
  if (dropped) return refuse(notASetting(dropped));
  const rebase = rebasers.get(base.config as object);
  return { settings, config: rebase ? rebase(config.value, given.value, whole) : frozenCopy(config.value) };
}

/** Returns the settings that overrides are merged into: the config itself, unless parsing it again would change it. */
export function settingsOf({ config: schema }: Definition, { settings, config }: Configured): unknown {
  const again = schema && validateUntrusted(schema, config, 'config');
  return !again || (again.ok && keeps(again.value, config)) ? config : settings;
}

/** Whether `config` has every value that `earlier` has. `config` may have further settings. */
export function keeps(config: unknown, earlier: unknown): boolean {
  if (!isRecord(config) || !isRecord(earlier)) return equal(config, earlier);
  return Object.keys(earlier).every((key) => keeps(valueAt(config, [key]), earlier[key]));
}

/** Returns the message for a key that the config schema does not know. */
export function notASetting(path: Path): string {
  return `${showPath(path)} is not a setting of this game. Check its spelling, or leave it out`;
}

/**
 * Merges the overrides `given` into the settings `base`. If `whole` is set, `given` is a whole config, and a value in
 * it that equals the one in `config` is not treated as an override.
 */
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
    const accepts = (candidate: Schema | undefined, value: unknown, kept = given): boolean => {
      const parsed = candidate && validateUntrusted(candidate, value, '');
      return !!parsed?.ok && !droppedKey(kept, parsed.value, candidate);
    };
    const variant = structure.options.find((option) => accepts(option, from, {}));
    const merged = merge(variant, from, given, config, whole);
    return !accepts(schema, merged) && !accepts(variant, given) && accepts(schema, given) ? given : merged;
  }
  const merged = { ...from };
  for (const [key, value] of Object.entries(given)) {
    const current = valueAt(config, [key]);
    if (!(whole && equal(value, current)))
      merged[key] = merge(partOf(structure, key), from[key], value, current, whole);
  }
  return merged;
}

/**
 * Returns the path of the first key that was given but that the schema does not know. `z.object` drops such keys
 * silently, which would hide a misspelt setting. A known key that a transform drops is not reported.
 */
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
 * Returns `overrides` extended to set `value` at `path`. An override replaces an array whole, so the other items are
 * copied from `config`. An index outside its array throws.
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
