import type { Rules } from '../engine/rules.js';
import { messageOf } from '../error.js';
import { adopt } from '../json/adopt.js';
import { equal } from '../json/compare.js';
import { copy } from '../json/copy.js';
import { isRecord, valueAt } from '../json/json.js';
import { show } from '../json/show.js';
import type { Save } from './save.js';
import { type SaveFailure, saveFailure } from './save-error.js';

/** Refuses a save from which no chain of migrations leads to these rules. */
export function checkChain({ id, version, migrate }: Rules, save: Save): SaveFailure | undefined {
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

/** Takes a save up a chain that has been checked. Each migration gets a copy of its own, which it may change. */
export function migrateSave({ id, version, migrate }: Rules, given: Save): { ok: true; save: Save } | SaveFailure {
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
      // If it rejects later, that must not end the process after this refusal has been handled.
      returned.catch(() => undefined);
      return failed('returned a promise. It must return { state, config } at once, so take away its async');
    }
    if (!isRecord(returned) || returned.state === undefined || returned.config === undefined)
      return failed(`must return { state, config }; got ${show(returned)}`);
    const state = adopt(returned.state, 'state');
    if (!state.ok) return failed(`gave a bad state: ${state.problem}`);
    const config = adopt(returned.config, 'config');
    if (!config.ok) return failed(`gave a bad config: ${config.problem}`);
    save = { ...save, version: save.version + 1, state: state.value, config: config.value };
  }
  return { ok: true, save: { ...save, settings: carried(given.settings ?? {}, given.config, save.config) } };
}

/** The input that should give a migrated config. What the migration left alone keeps its input, which a transform needs. */
function carried(input: unknown, before: unknown, after: unknown): unknown {
  if (equal(before, after)) return input;
  if (!isRecord(before) || !isRecord(after)) return after;
  const parts = Object.keys(after).map((key) => [
    key,
    carried(valueAt(input, [key]), valueAt(before, [key]), after[key]),
  ]);
  return Object.fromEntries(parts.filter(([, part]) => part !== undefined));
}
