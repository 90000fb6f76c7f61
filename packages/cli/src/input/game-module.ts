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
import { isModuleName, otherKind, readText } from './files.js';

/** What the command looks for in a game's module. Only the game, its default export, is needed. */
export interface GameModule extends Pick<LawOptions, 'secrets' | 'reveals'>, Pick<SimulateOptions, 'measures'> {
  readonly game: Game;
  readonly text: Text;
  readonly policies: Readonly<Record<string, Policy>>;
  readonly sample?: Sampler | undefined;
}

type Exports = Record<string, unknown>;

/** Each is loaded when it is asked for, since every thread pays for what it loads. */
const BUILT_IN: Readonly<Record<string, () => Promise<Exports>>> = {
  dragon: () => import('rollstep/dragon'),
  dungeon: () => import('rollstep/dungeon'),
  duel: () => import('rollstep/duel'),
};

/** Whether a name is the id of a game that comes with rollstep. */
export function isBuiltIn(name: string): boolean {
  return Object.hasOwn(BUILT_IN, name);
}

/** All the games that come with rollstep. */
export function builtInGames(): Promise<GameModule[]> {
  return Promise.all(Object.keys(BUILT_IN).map(loadGame));
}

/** A built-in id, or the path of a module. A path always comes from the command line, never from a log or a save. */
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

let typeScript: Promise<unknown> | undefined;

export async function importFile(path: string): Promise<Exports> {
  try {
    // Both hooks, since a .ts file is CommonJS unless its package says otherwise.
    if (/\.[cm]?tsx?$/.test(path)) {
      await (typeScript ??= Promise.all([import('tsx/esm/api'), import('tsx/cjs/api')]).then((hooks) =>
        hooks.map((hook) => hook.register()),
      ));
    }
    const exports = (await import(pathToFileURL(resolve(path)).href)) as Exports;
    return (exports.default as Exports | undefined)?.__esModule ? (exports.default as Exports) : exports;
  } catch (thrown) {
    throw new UsageError((await whyNoModule(path)) ?? `Cannot load ${path}: ${messageOf(thrown)}`);
  }
}

/** Node's own words for a folder or a file of data are about its loader. */
async function whyNoModule(path: string): Promise<string | undefined> {
  if (statSync(path).isDirectory())
    return `${path} is a folder. Name the module in it, such as ${join(path, 'index.ts')}.`;
  if (isModuleName(path) || extname(path) === '') return undefined;
  const text = await readText(path).catch(() => '');
  return otherKind(path, text, 'a module') ?? `${path} is not a JavaScript or TypeScript module.`;
}

function gameModuleOf({ default: game, text, policies, sample, secrets, reveals, measures }: Exports): GameModule {
  return { game, text: text ?? {}, policies: policies ?? {}, sample, secrets, reveals, measures } as GameModule;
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
/** These mean nothing to a game without hidden information, whose module may use such names as it likes. */
const EXPORTS_IF_HIDDEN: Members = { sample: aFunction, secrets: aFunction, reveals: aFunction };

/** Refuses a module with an export, or a member of its text, that is of the wrong type or misspelt. */
export function checkExports(path: string, game: Game, exports: Record<string, unknown>): void {
  for (const [name, expected] of Object.entries({ ...EXPORTS, ...(game.hidden && EXPORTS_IF_HIDDEN) })) {
    checkMembers(`The exports of ${path}`, { [name]: exports[name] }, { [name]: orNone(expected) });
    if (exports[name] !== undefined) continue;
    // A module exports things of its own too, so it is a slip only if the value would have served.
    const serves = name === 'text' ? looksLikeText : expected[1];
    const slip = Object.keys(exports).find((other) => isNearMiss(other, name) && serves(exports[other]));
    if (slip) throw new UsageError(`The exports of ${path}: "${slip}" is unknown. Did you mean ${name}?`);
  }

  const text = (exports.text ?? {}) as Text;
  checkMembers(`The text of ${path}`, text, TEXT);
  if (text.keys) checkMembers(`The text of ${path}: keys`, text.keys, KEYS);
  if (text.seed) checkMembers(`The text of ${path}: seed`, text.seed, SEED);
}

function looksLikeText(value: unknown): boolean {
  return isObject(value) && Object.keys(TEXT).some((member) => member in value);
}
