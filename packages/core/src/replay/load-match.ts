import type { Game, GameTypes } from '../engine/game.js';
import { type Rules, rulesOf } from '../engine/rules.js';
import { admit } from '../engine/step.js';
import { restoreConfig } from '../engine/stored-config.js';
import { messageOf } from '../error.js';
import { admitState } from './admit-state.js';
import { startHistory } from './history.js';
import { checkChain, migrateSave } from './migrate.js';
import { type Match, matchOf, undrafted } from './open-match.js';
import { damaged, readSave, type Save } from './save.js';
import { type SaveError, saveFailure } from './save-error.js';

/** The match that a save goes on as, or why it cannot. */
export type Loaded<T extends GameTypes = GameTypes> =
  { readonly ok: true; readonly match: Match<T> } | { readonly ok: false; readonly error: SaveError };

/** A match of length 0 that goes on where a save left off, with the save's config. An older version is migrated first. */
export function loadMatch<T extends GameTypes>(game: Game<T>, save: unknown): Loaded<T> {
  const own = undrafted(game);
  const rules = rulesOf(own);
  const read = readSave(save);
  if (!read.ok) return read;
  const refused = checkChain(rules, read.save);
  if (refused) return refused;

  const { version, intact } = read.save;
  if (!intact) {
    // The hash cannot say where the damage is, but the schemas of the same version may.
    const tried = version === rules.version ? resume(own, read.save) : undefined;
    const detail = tried?.ok === false ? `. ${tried.error.message}` : '';
    return damaged(`it was changed after it was written, and does not match its hash${detail}`);
  }
  if (version === rules.version) return resume(own, read.save);

  const migrated = migrateSave(rules, read.save);
  if (!migrated.ok) return migrated;
  const loaded = resume(own, migrated.save);
  const problem = loaded.ok ? whyUnplayable(rulesOf(loaded.match.game), loaded.match.state) : loaded.error.message;
  if (problem === undefined) return loaded;
  const migration = `The migration of ${rules.id} from version ${version} to ${rules.version}`;
  return saveFailure('migration-failed', `${migration} gave what its rules refuse. ${problem}`);
}

/** Why play cannot go on from a state that fits its schema, as when a migration forgets a field that has a default. */
function whyUnplayable(rules: Rules, state: unknown): string | undefined {
  try {
    for (let seat = 0; seat < rules.seats; seat++) rules.view(state, seat);
    if (rules.outcome(state)) return undefined;
    for (let seat = 0; seat < rules.seats; seat++) rules.anytime(state, seat);
    const canAct = (seat: number): boolean =>
      rules.actions(state, seat).some((action) => admit(rules, state, action, seat).ok);
    const stuck = rules.actors(state).find((seat) => !canAct(seat));
    return stuck === undefined ? undefined : `The game is not over, and seat ${stuck} must act but has no legal action`;
  } catch (thrown) {
    return `A rule throws on the state: ${messageOf(thrown)}`;
  }
}

function resume<T extends GameTypes>(given: Game<T>, save: Save): Loaded<T> {
  let game: Game<T>;
  try {
    game = restoreConfig(given, save);
  } catch (thrown) {
    return saveFailure('invalid-config', messageOf(thrown));
  }
  const rules = rulesOf(game);
  const state = admitState(rules, save.state);
  if (!state.ok) return saveFailure('invalid-state', `Not a state of ${rules.id}: ${state.problem}`);
  return { ok: true, match: matchOf(game, startHistory(rules, save.rng, { state: state.value, played: save.played })) };
}
