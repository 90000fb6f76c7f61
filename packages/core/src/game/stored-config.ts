// Converts a game's config to JSON for a file or another thread, and restores it. A schema's transform cannot be run
// backwards, so the transform's input is stored too.
import { RollstepError } from '../api/errors.js';
import { cloneValidJson } from '../json/clone-valid.js';
import { equal } from '../json/compare.js';
import { copy, frozenCopy } from '../json/copy.js';
import { isRecord, valueAt } from '../json/tree.js';
import { firstIssueIfLarge, type Schema, structureOf, type Validated } from '../validation/schema.js';
import { type Configured, keeps, merge, rebasers, resolveConfig, settingsOf } from './config.js';
import { checkOutput, parseInput } from './config-output.js';
import { bindGame, createGame } from './define-game.js';
import type { Definition } from './definition.js';
import type { Game, GameTypes } from './game.js';
import { rulesOf } from './rules.js';

/** A game's config as JSON. It has `settings` only if its schema would change `config` when read again. */
export interface StoredConfig {
  readonly config: unknown;
  readonly settings?: unknown;
}

/** Returns everything that `restoreConfig` needs to give a game this config again. */
export function storeConfig(game: Game): StoredConfig {
  const rules = rulesOf(game);
  const { definition, config } = rules;
  const settings = settingsOf(definition, rules);
  return equal(settings ?? {}, {}) || equal(settings, config) ? { config } : { config, settings };
}

/**
 * Returns the game with a stored config, without applying any transform twice. A bad config throws `invalid-config`.
 */
export function restoreConfig<T extends GameTypes>(game: Game<T>, stored: StoredConfig): Game<T> {
  if (equal(game.config, stored.config)) return game;
  const { definition } = rulesOf(game);
  return bindGame(definition, restore(definition, stored)) as Game<T>;
}

/** Returns the game with its default config, which is parsed afresh. */
export function withDefaults(game: Game): Game {
  return createGame(rulesOf(game).definition, {}, {});
}

/** Returns the game that results from parsing its own settings with the config schema once more. */
export function withSettingsReadAgain(game: Game): Game {
  const { definition, settings } = rulesOf(game);
  return createGame(definition, settings, {});
}

/** Configures a game, and treats every override as new input, even one that equals what a transform produced. */
export function withInput<T extends GameTypes>(game: Game<T>, overrides: unknown): Game<T> {
  const rules = rulesOf(game);
  const { definition, config } = rules;
  const base = { settings: settingsOf(definition, rules), config };
  return bindGame(definition, resolveConfig(definition, base, overrides, true)) as Game<T>;
}

function restore(definition: Definition, stored: StoredConfig): Configured {
  const { id, config: schema } = definition;
  if (!schema || !isRecord(stored.config))
    return resolveConfig(definition, { settings: {}, config: undefined }, stored.config);
  const config = valueOrThrow(id, cloneValidJson(stored.config, 'config'));

  // If some input produces the stored config, the config is valid. Otherwise it is checked as the schema's output.
  const settings = copy(nearestInput(schema, stored.settings, config) ?? {});
  const nearest = outputOf(schema, settings);
  if (keeps(nearest, config))
    return { settings, config: frozenCopy(valueOrThrow(id, cloneValidJson(nearest, 'config'))) };

  const withLostInput = (output: unknown, before: unknown, example: unknown): unknown => {
    const kept = frozenCopy(valueOrThrow(id, checkOutput(schema, output, [before, example])));
    rebasers.set(kept as object, (after, overrides, whole) =>
      withLostInput(rebase(kept, before, after, overrides, whole), after, kept),
    );
    return kept;
  };
  return { settings, config: withLostInput(config, nearest, outputOf(schema, {})) };
}

function valueOrThrow(id: string, result: Validated<unknown>): unknown {
  if (result.ok) return result.value;
  throw new RollstepError('invalid-config', `Bad config for ${id}: ${result.problem}.`);
}

/**
 * Applies overrides to a stored config whose input is lost, by a three-way merge. `before` and `after` are the configs
 * that the nearest input produces without and with the overrides. A setting that the overrides neither name nor change
 * keeps its stored value.
 */
function rebase(stored: unknown, before: unknown, after: unknown, given: unknown, whole: boolean): unknown {
  const isGiven = given !== undefined && !(whole && equal(given, stored));
  if (!isGiven && equal(before, after)) return stored;
  if (!isRecord(stored) || !isRecord(after)) return after;
  const parts = Object.keys({ ...stored, ...after }).map((key) => [
    key,
    rebase(stored[key], valueAt(before, [key]), after[key], valueAt(given, [key]), whole),
  ]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}

/**
 * Looks for an input from which the schema produces `config`. If there is none, returns an input that the schema
 * accepts and that reproduces as many settings as could be matched.
 */
function nearestInput(schema: Schema, settings: unknown, config: unknown): unknown {
  const gives = (input: unknown): boolean => input !== undefined && keeps(outputOf(schema, input), config);
  const exact = [settings, config, {}].find(gives);
  if (exact !== undefined) return exact;

  const { shape } = structureOf(schema) as { shape?: Record<string, Schema> };
  const parts = Object.entries(shape ?? {})
    .map(([key, part]) => [key, nearestInput(part, valueAt(settings, [key]), valueAt(config, [key]))])
    .filter(([, input]) => input !== undefined);
  const byKey: unknown = shape && isRecord(config) ? Object.fromEntries(parts) : undefined;
  return [byKey, settings, config].find((input) => input !== undefined && parseInput(schema, input).ok);
}

function outputOf(schema: Schema, input: unknown): unknown {
  const parsed = parseInput(schema, input);
  return parsed.ok ? parsed.value : undefined;
}

// `parseState` and `configure` collect every issue before they report the first few, which can fill the heap for a huge
// file. The command therefore calls the two functions below first. Both return undefined for a small value.

/** Returns the reason why `parseState` would refuse a large value, or undefined if the value is small or valid. */
export function largeStateFault(game: Game, state: unknown): string | undefined {
  const problem = firstIssueIfLarge(rulesOf(game).definition.state, state, 'state');
  return problem && `Not a state of ${game.id}: ${problem}.`;
}

/** Returns the reason why `configure` would refuse large overrides, or undefined if they are small or valid. */
export function largeConfigFault(game: Game, overrides: unknown): string | undefined {
  const rules = rulesOf(game);
  const schema = rules.definition.config;
  const settings = merge(schema, settingsOf(rules.definition, rules), overrides, rules.config, true);
  const problem = firstIssueIfLarge(schema, settings, 'config');
  return problem && `Bad config for ${game.id}: ${problem}.`;
}
