// Turns a save back into a match. A save from an older version of the rules first goes through the game's migrations,
// one version at a time, and the result is checked to be playable.

import { messageOf } from '../api/errors.js';
import { validateStartState } from '../game/admit-state.js';
import { originalIfDraft } from '../game/drafts.js';
import type { Game, GameTypes } from '../game/game.js';
import { type Rules, rulesOf } from '../game/rules.js';
import { validateMove } from '../game/step.js';
import { restoreConfig } from '../game/stored-config.js';
import { cloneValidJson } from '../json/clone-valid.js';
import { equal } from '../json/compare.js';
import { copy } from '../json/copy.js';
import { show } from '../json/show.js';
import { isRecord, valueAt } from '../json/tree.js';
import { startHistory } from '../match/history.js';
import { type Match, matchOf } from '../match/match.js';
import { roll } from '../random/dice.js';
import { damaged, readSave, type Save, type SaveError, type SaveFailure, saveFailure } from './save.js';

/** The result of `loadMatch`: the resumed match, or the reason that the save was refused. */
export type Loaded<T extends GameTypes = GameTypes> =
  { readonly ok: true; readonly match: Match<T> } | { readonly ok: false; readonly error: SaveError };

/**
 * Resumes a match from a value that `saveMatch` returned. The match has length 0 and uses the save's config. A save
 * from an older version of the rules is migrated first. A bad save gives an error result, and does not throw.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon } from 'rollstep/dragon';
 * import { loadMatch, play, saveMatch, startMatch } from 'rollstep/replay';
 *
 * const { match } = play(startMatch(dragon, createRng(1)), { type: 'attack' });
 * const stored = JSON.stringify(saveMatch(match));
 * const loaded = loadMatch(dragon, JSON.parse(stored));
 * console.log(loaded.ok, loaded.match.length); // true 0
 * console.log(loadMatch(dragon, {}).error.code); // invalid-save
 * ```
 */
export function loadMatch<T extends GameTypes>(game: Game<T>, save: unknown): Loaded<T> {
  const own = originalIfDraft(game);
  const rules = rulesOf(own);
  const read = readSave(save);
  if (!read.ok) return read;
  const refused = checkMigrationChain(rules, read.save);
  if (refused) return refused;

  const { version, intact } = read.save;
  if (!intact) {
    // A wrong hash does not locate the damage, but the game's schemas may, if the save is of the same version.
    const tried = version === rules.version ? resume(own, read.save) : undefined;
    const detail = tried?.ok === false ? `. ${tried.error.message}` : '';
    return damaged(`it was changed after it was written, and does not match its hash${detail}`);
  }
  if (version === rules.version) return resume(own, read.save);

  const { state } = read.save;
  const migrated = migrateSave(rules, { ...read.save, state: rules.script?.stateToMigrate(state) ?? state });
  if (!migrated.ok) return migrated;
  const loaded = resume(own, migrated.save, rules.script && state);
  const problem = loaded.ok ? whyUnplayable(rulesOf(loaded.match.game), loaded.match.state) : loaded.error.message;
  if (problem === undefined) return loaded;
  const migration = `The migration of ${rules.id} from version ${version} to ${rules.version}`;
  return saveFailure('migration-failed', `${migration} gave what its rules refuse. ${problem}`);
}

/**
 * Says why play cannot continue from a state that passes its schema, or returns `undefined` if play can continue. This
 * catches, for example, a migration that forgets a field for which the schema has a default.
 */
function whyUnplayable(rules: Rules, state: unknown): string | undefined {
  try {
    for (let seat = 0; seat < rules.seats; seat++) rules.view(state, seat);
    if (rules.outcome(state)) return undefined;
    for (let seat = 0; seat < rules.seats; seat++) rules.anytime(state, seat);
    const canAct = (seat: number): boolean =>
      rules.actions(state, seat).some((action) => validateMove(rules, state, action, seat).ok);
    const stuck = rules.actors(state).find((seat) => !canAct(seat));
    return stuck === undefined ? undefined : `The game is not over, and seat ${stuck} must act but has no legal action`;
  } catch (thrown) {
    return `A rule throws on the state: ${messageOf(thrown)}`;
  }
}

/**
 * Validates the config and state of a save of the current version, and starts a match from them. For a script that has
 * been migrated, `save.state` is the start of a run, and the answers in the state `beforeMigration` are played again.
 */
function resume<T extends GameTypes>(given: Game<T>, save: Save, beforeMigration?: unknown): Loaded<T> {
  let game: Game<T>;
  try {
    game = restoreConfig(given, save);
  } catch (thrown) {
    return saveFailure('invalid-config', messageOf(thrown));
  }
  const rules = rulesOf(game);
  const state = validateStartState(rules, save.state);
  if (!state.ok) return saveFailure('invalid-state', `Not a state of ${rules.id}: ${state.problem}`);
  if (beforeMigration === undefined)
    return {
      ok: true,
      match: matchOf(game, startHistory(rules, save.rng, { state: state.value, played: save.played })),
    };
  try {
    const [replayed, rng] = roll(save.rng, (dice) => rules.script!.resumeMigrated(beforeMigration, state.value, dice));
    return resume(game, { ...save, state: replayed, rng });
  } catch (thrown) {
    return saveFailure('invalid-state', messageOf(thrown));
  }
}

/** Refuses a save of another game or a newer version, or one for which a migration to these rules is missing. */
function checkMigrationChain({ id, version, migrate }: Rules, save: Save): SaveFailure | undefined {
  if (save.game !== id)
    return saveFailure('other-game', `This is a save of the game ${show(save.game)}, not of ${show(id)}`);
  const versions = `The save is of version ${save.version} of ${id}, and the rules given are version ${version}`;
  if (save.version > version) return saveFailure('newer-version', `${versions}. Load it with the newer rules`);
  for (let from = save.version; from < version; from++) {
    if (migrate[from]) continue;
    const mend = `Add migrate: { ${from}: ... } to the rules`;
    return saveFailure('no-migration', `${versions}, with no migration from version ${from} to ${from + 1}. ${mend}`);
  }
  return undefined;
}

/**
 * Runs each migration from the save's version up to that of the rules. `checkMigrationChain` must have passed. Each
 * migration receives its own copy of the state and config, which it may mutate.
 */
function migrateSave({ id, version, migrate }: Rules, given: Save): { ok: true; save: Save } | SaveFailure {
  let save = given;
  while (save.version < version) {
    const migration = `The migration of ${id} from version ${save.version} to ${save.version + 1}`;
    const failed = (problem: string): SaveFailure => saveFailure('migration-failed', `${migration} ${problem}`);
    let returned: unknown;
    try {
      returned = migrate[save.version]!({ state: save.state, config: copy(save.config) });
    } catch (thrown) {
      return failed(`threw: ${messageOf(thrown)}`);
    }
    if (returned instanceof Promise) {
      // If the promise rejects later, an unhandled rejection must not end the caller's process.
      returned.catch(() => undefined);
      return failed('returned a promise. It must return { state, config } at once, so take away its async');
    }
    if (!isRecord(returned) || returned.state === undefined || returned.config === undefined)
      return failed(`must return { state, config }; got ${show(returned)}`);
    const state = cloneValidJson(returned.state, 'state');
    if (!state.ok) return failed(`gave a bad state: ${state.problem}`);
    const config = cloneValidJson(returned.config, 'config');
    if (!config.ok) return failed(`gave a bad config: ${config.problem}`);
    save = { ...save, version: save.version + 1, state: state.value, config: config.value };
  }
  return { ok: true, save: { ...save, settings: migratedSettings(given.settings ?? {}, given.config, save.config) } };
}

/**
 * Works out the input to the config schema that should produce a migrated config. Parts that the migration left
 * unchanged keep their original input, because a schema with a transform cannot take its own output as input.
 */
function migratedSettings(input: unknown, before: unknown, after: unknown): unknown {
  if (equal(before, after)) return input;
  if (!isRecord(before) || !isRecord(after)) return after;
  const parts = Object.keys(after).map((key) => [
    key,
    migratedSettings(valueAt(input, [key]), valueAt(before, [key]), after[key]),
  ]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}
