import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Game, isGame, type Policy, type Text } from 'rollstep';
import type { Sampler, SimulateOptions } from 'rollstep/analysis';
import * as dragon from 'rollstep/dragon';
import * as duel from 'rollstep/duel';
import * as dungeon from 'rollstep/dungeon';
import type { LawOptions } from 'rollstep/testing';
import { messageOf, UsageError } from '../usage-error.js';
import { checkExports } from './check-exports.js';

/** What the command looks for in a game's module. Only the game, its default export, is needed. */
export interface GameModule extends Pick<LawOptions, 'secrets' | 'reveals'>, Pick<SimulateOptions, 'measures'> {
  readonly game: Game;
  readonly text: Text;
  readonly policies: Readonly<Record<string, Policy>>;
  readonly sample?: Sampler | undefined;
}

type Exports = Record<string, unknown>;

export const BUILT_IN: readonly GameModule[] = [dragon, dungeon, duel].map(gameModuleOf);

/** A built-in id, or the path of a module. The name always comes from the command line, never from a log. */
export async function loadGame(name: string): Promise<GameModule> {
  const builtIn = BUILT_IN.find(({ game }) => game.id === name);
  if (builtIn) return builtIn;
  if (!existsSync(name)) {
    throw new UsageError(
      `There is no game "${name}". Name ${BUILT_IN.map(({ game }) => game.id).join(', ')}, or the path of a module.`,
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
    throw new UsageError(`Cannot load ${path}: ${messageOf(thrown)}`);
  }
}

function gameModuleOf({ default: game, text, policies, sample, secrets, reveals, measures }: Exports): GameModule {
  return { game, text: text ?? {}, policies: policies ?? {}, sample, secrets, reveals, measures } as GameModule;
}
