// Loads a built-in game or a user's JavaScript or TypeScript module, and checks what the module exports.
import { existsSync, statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Game, isGame, type Policy, type Text } from 'rollstep';
import type { Sampler, SimulateOptions } from 'rollstep/analysis';
import {
  aFunction,
  aString,
  checkMembers,
  type Expectation,
  isNearMiss,
  namedFunctions,
  optional,
  orNone,
} from 'rollstep/internal';
import type { LawOptions } from 'rollstep/testing';
import { messageOf, UsageError } from '../failure.js';
import { isModuleName, readText, wrongKindMessage } from './files.js';

/** The exports that the command reads from a game's module. Only the game, which is the default export, is required. */
export interface GameModule extends Pick<LawOptions, 'secrets' | 'reveals'>, Pick<SimulateOptions, 'measures'> {
  readonly game: Game;
  readonly text: Text;
  readonly policies: Readonly<Record<string, Policy>>;
  readonly sample?: Sampler | undefined;
  /** Older versions of the game. Only `loadVersions` checks it, since other commands leave this name to the module. */
  readonly earlier?: unknown;
}

type Exports = Record<string, unknown>;

/** The built-in games are imported on demand, because every thread pays for each module that it loads. */
const BUILT_IN: Readonly<Record<string, () => Promise<Exports>>> = {
  dragon: () => import('rollstep/dragon'),
  dungeon: () => import('rollstep/dungeon'),
  duel: () => import('rollstep/duel'),
};

/** Whether a name is the id of a game that comes with rollstep. */
export function isBuiltIn(name: string): boolean {
  return Object.hasOwn(BUILT_IN, name);
}

/** Loads all the games that come with rollstep. */
export function builtInGames(): Promise<GameModule[]> {
  return Promise.all(Object.keys(BUILT_IN).map(loadGame));
}

/**
 * Loads a game by its built-in id or by the path of its module. Loading runs code, so a path must come from the command
 * line, and never from a log or a save.
 */
export async function loadGame(name: string): Promise<GameModule> {
  if (isBuiltIn(name)) return gameModuleOf(await BUILT_IN[name]!());
  if (!existsSync(name)) {
    throw new UsageError(
      `There is no game "${name}". Name ${Object.keys(BUILT_IN).join(', ')}, or the path of a module.`,
    );
  }
  const exports = await importFile(name);
  if (!isGame(exports.default))
    throw new UsageError(`The default export of ${name} is not a game. Write: export default defineGame({ ... })`);
  checkExports(name, exports.default, exports);
  return gameModuleOf(exports);
}

/**
 * Loads a game, which is the first name, and its older versions. Those are the games of the other names, and the games that
 * any of these modules exports as `earlier`. An exported one shares the policies of its module.
 */
export async function loadVersions(names: readonly string[]): Promise<GameModule[]> {
  const modules = await Promise.all(names.map(loadGame));
  const exported = modules.flatMap((module, at) =>
    [module.earlier ?? []].flat().map((game) => {
      if (isGame(game)) return { ...module, game, sample: undefined };
      throw new UsageError(`The exports of ${names[at]}: earlier must be a list of the game's older versions.`);
    }),
  );
  const versions = [...modules, ...exported];
  const { id, version } = versions[0]!.game;
  for (const { game } of versions.slice(1)) {
    if (game.id !== id)
      throw new UsageError(`${game.id} is another game than ${id}, and not an earlier version of it.`);
    if (game.version >= version)
      throw new UsageError(`Version ${game.version} of ${id} is not older than version ${version}.`);
  }
  return versions.filter(({ game }, at) => versions.findIndex((other) => other.game.version === game.version) === at);
}

let tsxRegistration: Promise<unknown> | undefined;

/** Imports a user's JavaScript or TypeScript module, and reports any failure as a usage error. */
export async function importFile(path: string): Promise<Exports> {
  try {
    // Both of tsx's hooks are needed, because a .ts file is CommonJS unless its package.json says otherwise.
    if (/\.[cm]?tsx?$/.test(path)) {
      await (tsxRegistration ??= Promise.all([import('tsx/esm/api'), import('tsx/cjs/api')]).then((hooks) =>
        hooks.map((hook) => hook.register()),
      ));
    }
    const exports = (await import(pathToFileURL(resolve(path)).href)) as Exports;
    return (exports.default as Exports | undefined)?.__esModule ? (exports.default as Exports) : exports;
  } catch (thrown) {
    throw new UsageError((await whyNoModule(path)) ?? `Cannot load ${path}: ${messageOf(thrown)}`, { cause: thrown });
  }
}

/**
 * Explains why a folder or a data file cannot be imported, since Node's own messages for these describe only its
 * loader.
 */
async function whyNoModule(path: string): Promise<string | undefined> {
  if (statSync(path).isDirectory())
    return `${path} is a folder. Name the module in it, such as ${join(path, 'index.ts')}.`;
  if (isModuleName(path) || extname(path) === '') return undefined;
  const text = await readText(path).catch(() => '');
  return wrongKindMessage(path, text, 'a module') ?? `${path} is not a JavaScript or TypeScript module.`;
}

function gameModuleOf({
  default: game,
  text,
  policies,
  sample,
  secrets,
  reveals,
  measures,
  earlier,
}: Exports): GameModule {
  return {
    game,
    text: text ?? {},
    policies: policies ?? {},
    sample,
    secrets,
    reveals,
    measures,
    earlier,
  } as GameModule;
}

type Members = Readonly<Record<string, Expectation>>;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const anObject: Expectation = ['an object', isObject];
const [words, line] = [orNone(aFunction), orNone(aString)];

const TEXT: Record<keyof Text, Expectation> = {
  scene: words,
  prompt: line,
  read: words,
  keys: orNone(anObject),
  automatic: words,
  action: words,
  event: words,
  status: words,
  outcome: words,
  seed: orNone(anObject),
};
const KEYS: Members = { up: line, down: line, left: line, right: line };
const SEED: Members = {
  prompt: aString,
  algorithm: optional(['xoroshiro or python', (value) => value === 'xoroshiro' || value === 'python']),
};

const EXPORTS: Members = { text: anObject, policies: namedFunctions, measures: namedFunctions };
/**
 * These exports are checked only for a game with hidden information. Any other module may use the names for its own
 * purposes.
 */
const EXPORTS_IF_HIDDEN: Members = { sample: aFunction, secrets: aFunction, reveals: aFunction };

/** Refuses a module with an export, or a member of its text, that is of the wrong type or misspelt. */
function checkExports(path: string, game: Game, exports: Record<string, unknown>): void {
  for (const [name, expected] of Object.entries({ ...EXPORTS, ...(game.hidden && EXPORTS_IF_HIDDEN) })) {
    checkMembers(`The exports of ${path}`, { [name]: exports[name] }, { [name]: orNone(expected) });
    if (exports[name] !== undefined) continue;
    // A module may export other things too, so a similar name counts as a misspelling only if its value has the
    // expected type.
    const hasExpectedType = name === 'text' ? looksLikeText : expected[1];
    const misspelling = Object.keys(exports).find(
      (other) => isNearMiss(other, name) && hasExpectedType(exports[other]),
    );
    if (misspelling) throw new UsageError(`The exports of ${path}: "${misspelling}" is unknown. Did you mean ${name}?`);
  }

  const text = (exports.text ?? {}) as Text;
  checkMembers(`The text of ${path}`, text, TEXT);
  if (text.keys) checkMembers(`The text of ${path}: keys`, text.keys, KEYS);
  if (text.seed) checkMembers(`The text of ${path}: seed`, text.seed, SEED);
}

function looksLikeText(value: unknown): boolean {
  return isObject(value) && Object.keys(TEXT).some((member) => member in value);
}
