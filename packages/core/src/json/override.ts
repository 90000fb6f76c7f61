import { RollstepError } from '../error.js';
import { isRecord, valueAt, withValueAt } from './json.js';
import { show } from './show.js';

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
