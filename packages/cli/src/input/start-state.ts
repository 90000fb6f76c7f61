import type { Game } from 'rollstep';
import { prove } from 'rollstep/analysis';
import { codeOf } from '../failure.js';
import { plainState, readFrom, savedMatch } from './from-file.js';
import type { GameModule } from './game-module.js';
import { loadConfigured, type SettingFlags } from './settings.js';

/** The state in a `--from` file. `fault` is set if it fits the schema, but breaks a law or an invariant as it stands. */
export interface StartState {
  readonly state: unknown;
  readonly fault: string | undefined;
}

/** A game's module, with the state that `--from` gives, if any. */
export interface ModuleWithStart extends GameModule {
  readonly start?: StartState;
}

/** Loads a game with its settings and its `--from` file. A save brings its own settings. */
export async function loadWithStart(name: string, flags: SettingFlags & { from?: string }): Promise<ModuleWithStart> {
  const module = await loadConfigured(name, flags);
  if (flags.from === undefined) return module;
  const file = await readFrom(flags.from, flags);
  const { game, state } = file.isSave
    ? savedMatch(module.game, file)
    : { game: module.game, state: plainState(module.game, file) };
  const law = brokenLaw(game, state);
  const fault = law && `${file.path}: this is no state for ${game.id} to start from: it breaks "${law}".`;
  return { ...module, game, start: { state, fault } };
}

function brokenLaw(game: Game, from: unknown): string | undefined {
  try {
    const { counterexample } = prove(game, { from, maxStates: 1 });
    return counterexample?.steps.length === 0 ? counterexample.law : undefined;
  } catch (thrown) {
    // The state passed, and it is a step from it that is too wide.
    if (codeOf(thrown) === 'too-many-branches') return undefined;
    throw thrown;
  }
}
