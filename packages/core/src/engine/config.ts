import { RollstepError } from '../error.js';
import { adopt } from '../json/adopt.js';
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { isRecord, type Path } from '../json/json.js';
import { show, showPath } from '../json/show.js';
import type { Definition } from './definition.js';
import { fit } from './schema.js';

const NEEDS_DEFAULTS = '. Give each setting a default that fits, and each nested object .prefault({})';

/** The frozen config that `overrides` make of `base`, with defaults filled in. A bad one throws. */
export function resolveConfig(definition: Definition, base: unknown, overrides: unknown): unknown {
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-config', `Bad config for ${definition.id}: ${problem}.`);
  };
  if (!isRecord(overrides)) return refuse(`expected an object of settings; got ${show(overrides)}`);
  const given = adopt(overrides, 'config');
  if (!given.ok) return refuse(given.problem);

  const merged = merge(base, given.value);
  const fitted = definition.config && fit(definition.config, merged, 'config');
  if (fitted?.ok === false) return refuse(fitted.problem + (equal(merged, {}) ? NEEDS_DEFAULTS : ''));
  const config = adopt(fitted ? fitted.value : {}, 'config');
  if (!config.ok) return refuse(config.problem);

  const dropped = droppedKey(given.value, config.value, ['config']);
  if (dropped) return refuse(`${showPath(dropped)} is not a setting of this game. Check its spelling, or leave it out`);
  return frozenCopy(config.value);
}

function merge(base: unknown, overrides: unknown): unknown {
  if (!isRecord(base) || !isRecord(overrides)) return overrides;
  const merged = { ...base };
  for (const [key, value] of Object.entries(overrides)) merged[key] = merge(base[key], value);
  return merged;
}

/** `z.object` drops unknown keys without a word, which would hide a misspelt setting. */
function droppedKey(given: unknown, kept: unknown, path: Path): Path | undefined {
  if (!isRecord(given) || !isRecord(kept)) return undefined;
  for (const key of Object.keys(given)) {
    const dropped = Object.hasOwn(kept, key) ? droppedKey(given[key], kept[key], [...path, key]) : [...path, key];
    if (dropped) return dropped;
  }
  return undefined;
}
