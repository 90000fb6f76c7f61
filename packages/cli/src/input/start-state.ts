// Reads the `--from` file, which holds either a save or a bare state for a command to start from.
import type { Game, Rng } from 'rollstep';
import { prove } from 'rollstep/analysis';
import { largeStateFault, parseState, rulesOf } from 'rollstep/internal';
import { loadMatch, type Match, startMatch } from 'rollstep/replay';
import { codeOf, messageOf, UsageError } from '../failure.js';
import { readText, refuseOtherKind } from './files.js';
import type { GameModule } from './game-module.js';
import { parseJsonFile } from './json-file.js';
import { glanceAtHeader } from './logs.js';
import { loadConfigured, type SettingFlags } from './settings.js';
import type { SeedFlags } from './values.js';

/**
 * The state in a `--from` file. `fault` is an error message, set if the state fits the schema but breaks a law or an
 * invariant.
 */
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
    // The state itself passed its checks. The error is about a step from it, which has too many outcomes to enumerate.
    if (codeOf(thrown) === 'too-many-branches') return undefined;
    throw thrown;
  }
}

/** The parsed contents of a `--from` file. Anything that is not a save is expected to be a state. */
export interface FromFile {
  readonly path: string;
  readonly json: unknown;
  readonly isSave: boolean;
}

const FLAGS_OVERRULED_BY_SAVE = ['seed', 'algorithm', 'rng', 'config', 'map', 'set'] as const;

/** Reads a `--from` file. With a save, it refuses the flags that the save would overrule. */
export async function readFrom(path: string, flags: SettingFlags & SeedFlags & { rng?: string }): Promise<FromFile> {
  const text = await readText(path);
  if (glanceAtHeader(text))
    throw new UsageError(`${path} is a log, and --from takes a state or a save. Make one with rollstep replay --save.`);
  refuseOtherKind(path, text, 'a state or a save', 'save');
  const json = parseJsonFile(path, text);
  const isSave = looksLikeSave(Object(json) as Record<string, unknown>);
  const overruled = isSave && FLAGS_OVERRULED_BY_SAVE.find((flag) => flags[flag] !== undefined);
  if (overruled)
    throw new UsageError(`${path} is a save, which holds its own dice and config. Leave out --${overruled}.`);
  return { path, json, isSave };
}

/**
 * Recognises a save by its `save` field or by its other keys, so that a damaged save is refused as a save and not as a
 * state.
 */
function looksLikeSave(json: Record<string, unknown>): boolean {
  return json.save === 'rollstep' || ['format', 'game', 'state', 'rng', 'played', 'hash'].every((key) => key in json);
}

/** Loads the match in a save, with this game's rules and the save's own config. */
export function savedMatch(game: Game, { path, json }: FromFile): Match {
  const loaded = loadMatch(game, json);
  if (loaded.ok) return loaded.match;
  throw new UsageError(`${path}: ${loaded.error.message}`);
}

/** Parses a file that holds a bare state, which must fit the game's schema. A script's state may lack its `script`. */
export function plainState(game: Game, { path, json }: FromFile): unknown {
  const fault = largeStateFault(game, json);
  if (fault) throw new UsageError(`${path}: ${fault}`);
  const parsed = parseState(rulesOf(game), json, true);
  if (parsed.ok) return parsed.value;
  throw new UsageError(`${path}: ${parsed.error.message.replace(' and pass it as from', '')}`);
}

/** Starts a match from the bare state in a file. The state must also keep the game's invariants. */
export function matchFrom(game: Game, rng: Rng, file: FromFile): Match {
  const from = plainState(game, file);
  try {
    return startMatch(game, rng, { from });
  } catch (thrown) {
    throw codeOf(thrown) ? new UsageError(`${file.path}: ${messageOf(thrown)}`) : thrown;
  }
}
