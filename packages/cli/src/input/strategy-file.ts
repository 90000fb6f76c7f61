import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { Game, Policy } from 'rollstep';
import { strategyPolicy } from 'rollstep/analysis';
import { LOG_LIMITS } from 'rollstep/replay';
import { codeOf } from '../failure.js';
import { messageOf, UsageError } from '../usage-error.js';
import { isModuleName, refuseOtherKind } from './file-kind.js';
import { readText } from './files.js';
import type { GameModule } from './game-module.js';
import { jsonOf, largeJsonOf } from './json-file.js';

/** Whether a policy's name is the path of a strategy. The names of policies come before those of files. */
export async function namesStrategyFile({ policies }: GameModule, name: string): Promise<boolean> {
  if (['random', 'search', 'best', ...Object.keys(policies)].includes(name) || !existsSync(name)) return false;
  return (await loadStrategy(name)) !== undefined;
}

/** Reads what `solve --out` wrote, as a policy for the config that it fits. A module gives nothing. */
export async function loadStrategy(path: string): Promise<((game: Game) => Policy) | undefined> {
  if (isModuleName(path)) return undefined;
  const text = await readText(path, LOG_LIMITS.characters);
  if (extname(path) === '' && !/^\s*\{\s*"/.test(text)) return undefined;
  refuseOtherKind(path, text, 'a strategy', 'strategy');
  const parse = /"rollstep"\s*:\s*"strategy"/.test(text) ? largeJsonOf : jsonOf;
  const strategy = parse(path, text) as { rollstep?: unknown; hash?: string } | null;
  if (strategy?.rollstep !== 'strategy')
    throw new UsageError(`${path} is not a strategy. Write one with rollstep solve --out.`);

  return (game) => {
    try {
      // A run knows a policy by its text, and all strategies share one source.
      return Object.assign(strategyPolicy(game, strategy), { toString: () => `strategy ${strategy.hash}` });
    } catch (thrown) {
      throw codeOf(thrown) === 'invalid-argument' ? new UsageError(`${path}: ${messageOf(thrown)}`) : thrown;
    }
  };
}
