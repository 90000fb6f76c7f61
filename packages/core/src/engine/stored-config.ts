// A config on its way to a file or another thread, and back. A transform cannot be run backwards, so its input goes too.
import { RollstepError } from '../error.js';
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import { isRecord } from '../json/json.js';
import { type Configured, keeps, resolveConfig, settingsOf } from './config.js';
import { bindGame, createGame } from './define-game.js';
import type { Definition } from './definition.js';
import type { Game, GameTypes } from './game.js';
import { largeMisfit } from './large-misfit.js';
import { rulesOf } from './rules.js';
import { fitUntrusted } from './schema.js';

/** A game's config as JSON. It has `settings` only if its schema would change `config` when read again. */
export interface StoredConfig {
  readonly config: unknown;
  readonly settings?: unknown;
}

/** All that `restoreConfig` needs to make this game again. */
export function storeConfig(game: Game): StoredConfig {
  const rules = rulesOf(game);
  const { definition, config } = rules;
  const settings = settingsOf(definition, rules);
  return equal(settings ?? {}, {}) || equal(settings, config) ? { config } : { config, settings };
}

/** The game's rules with a stored config, on which no transform runs twice. A bad one throws `invalid-config`. */
export function restoreConfig<T extends GameTypes>(game: Game<T>, stored: StoredConfig): Game<T> {
  if (equal(game.config, stored.config)) return game;
  const { definition } = rulesOf(game);
  return bindGame(definition, restore(definition, stored)) as Game<T>;
}

/** The game's rules with the default config, made afresh. */
export function withDefaults(game: Game): Game {
  return createGame(rulesOf(game).definition, {}, {});
}

/** `configure`, where every value given is new input, even one that equals what a transform gave. */
export function withInput<T extends GameTypes>(game: Game<T>, overrides: unknown): Game<T> {
  const rules = rulesOf(game);
  const { definition, config } = rules;
  const base = { settings: settingsOf(definition, rules), config };
  return bindGame(definition, resolveConfig(definition, base, overrides, true)) as Game<T>;
}

function restore(definition: Definition, { config, settings }: StoredConfig): Configured {
  const schema = definition.config;
  const giving = (input: unknown): Configured | undefined => {
    if (!schema || !isRecord(input) || largeMisfit(schema, input, 'settings')) return undefined;
    const fitted = fitUntrusted(schema, input, 'settings');
    if (!fitted.ok || !keeps(fitted.value, config)) return undefined;
    return { settings: input, config: frozenCopy(fitted.value) };
  };
  const exact = giving(settings);
  if (exact) return exact;

  let read: Configured;
  try {
    const misfit = largeMisfit(schema, config, 'config');
    if (misfit) throw new RollstepError('invalid-config', `Bad config for ${definition.id}: ${misfit}.`);
    read = resolveConfig(definition, { settings: {}, config: undefined }, config);
  } catch (thrown) {
    const byDefault = giving({});
    if (byDefault && equal(byDefault.config, config)) return byDefault;
    throw thrown;
  }
  // If a second reading would change it again, the first was one too many: the config stands as it was stored.
  if (keeps(read.config, config) || settingsOf(definition, read) === read.config) return read;
  return giving({}) ?? { settings: config, config: frozenCopy(config) };
}
