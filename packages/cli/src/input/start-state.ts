import type { Game } from 'rollstep';
import { prove } from 'rollstep/analysis';
import { codeOf } from '../failure.js';
import { UsageError } from '../usage-error.js';
import { readJson } from './json-file.js';

/** The state in a `--from` file. `fault` is set if it fits the schema, but breaks a law or an invariant as it stands. */
export interface StartState {
  readonly state: unknown;
  readonly fault: string | undefined;
}

/** Reads a `--from` file, and refuses one that does not fit the game's schema. */
export async function readStartState(game: Game, path: string): Promise<StartState> {
  const parsed = game.parseState(await readJson(path));
  if (!parsed.ok) throw new UsageError(`${path}: ${parsed.error.message}`);
  const law = brokenLaw(game, parsed.value);
  return {
    state: parsed.value,
    fault: law && `${path}: this is no state for ${game.id} to start from: it breaks "${law}".`,
  };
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
