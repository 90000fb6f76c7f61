// `solve` for a game with hidden information: an equilibrium.
import { Worker } from 'node:worker_threads';
import { storeConfig } from 'rollstep/internal';
import { ThreadError } from '../failure.js';
import type { ExactFlags } from '../input/exact.js';
import { isModuleName } from '../input/file-kind.js';
import type { GameModule } from '../input/game-module.js';
import { count, showBounds } from '../output/figures.js';
import { createNarrator } from '../output/narrator.js';
import { openingsText } from '../output/openings.js';
import { checkWritable, writeWhole } from '../output/save-file.js';
import { note, print, printJson, type Remark, relay } from '../output/terminal.js';
import type { Job, Report, Solved } from '../threads/equilibrium-worker.js';
import { interruptible } from '../threads/interrupt.js';
import { UsageError } from '../usage-error.js';

/** The flags of `solve`. */
export interface SolveFlags extends ExactFlags {
  readonly out?: string;
  readonly baseline?: string;
  readonly table?: string;
  readonly where?: readonly string[];
  readonly svg?: string;
}

/** Finds an equilibrium, prints it, and writes its strategy to `--out`. Ctrl-C keeps what was found. */
export async function solveHidden(name: string, { game, text }: GameModule, flags: SolveFlags): Promise<void> {
  const { out, tolerance, maxStates } = flags;
  const cause = game.hidden ? `${game.id} has hidden information` : '--out writes an equilibrium';
  if (flags.from !== undefined)
    throw new UsageError(`${cause}, and a state does not tell what each seat has seen. Leave out --from.`);
  if (flags.fractions)
    throw new UsageError(`${cause}, so the answer is a pair of bounds, and no fraction. Leave out --fractions.`);
  for (const flag of ['baseline', 'table'] as const)
    if (flags[flag] !== undefined)
      throw new UsageError(`${cause}, and --${flag} is for best play that sees the whole state. Leave it out.`);
  if (out !== undefined && isModuleName(out))
    throw new UsageError(`--policy would have ${out} read as a module. End the name of --out with .json.`);
  if (out !== undefined) checkWritable(out, '--out');

  const stop = new Int32Array(new SharedArrayBuffer(4));
  const job = { name, stored: storeConfig(game), tolerance, maxStates, wantsStrategy: out !== undefined, stop };
  const { strategy, openings, ...found } = await solveOnThread(job);
  const wasStopped = stop[0] === 1;
  const isBlank = wasStopped && !found.converged && found.iterations === 0;
  const answer = { ...found, openings: isBlank ? [] : openings };

  if (flags.json) printJson(answer);
  else {
    const why = wasStopped ? 'the work was interrupted' : 'the work reached its limit (see --tolerance)';
    const ending = found.converged ? '' : ` The bounds hold, but did not meet: ${why}.`;
    const parts = [
      `${game.id}, ${found.converged ? 'in equilibrium' : 'with the best strategy found'}`,
      `Expected score${game.seats > 1 ? ' of seat 0' : ''}: ${showBounds(found.score)}`,
      ...openingsText(answer.openings, createNarrator(game, text)),
      `${isBlank ? 'At least ' : ''}${count(found.infoSets, 'information set')}, ${count(found.iterations, 'iteration')}.${ending}`,
      ...found.warnings.map((warning) => `Warning: ${warning}`),
    ];
    print(parts.join('\n\n'));
  }
  if (out === undefined) return;
  if (isBlank) return note(`There is no strategy yet, so ${out} was not written.`);
  writeWhole(out, strategy, 'strategy');
  note(`The strategy is in ${out}.`);
}

async function solveOnThread(job: Job): Promise<Solved> {
  const thread = new Worker(new URL('../threads/equilibrium-worker.js', import.meta.url), { workerData: job });
  const finished = new Promise<Solved>((resolve, reject) => {
    thread.on('error', reject);
    thread.on('exit', (code) => reject(new Error(`The game's code ended its thread, with exit code ${code}.`)));
    thread.on('message', (message: Report | Remark) => {
      if ('solved' in message) resolve(message.solved);
      else if ('failure' in message) reject(new ThreadError(message.failure));
      else relay(message);
    });
  });
  const stop = (): void => void Atomics.store(job.stop, 0, 1);
  return interruptible(() => finished, stop).finally(() => thread.terminate());
}
