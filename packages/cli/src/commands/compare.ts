// `rollstep compare` plays two policies on the same seeds, and reports which of them scores more.
import type { Command } from 'commander';
import type { Comparison } from 'rollstep/analysis';
import { PairedSample, warningsFrom } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { POLICY_NAMES } from '../input/policy.js';
import { addRunFlags, type RunFlags, runOf } from '../input/run.js';
import { gameCommand, loadConfigured } from '../input/settings.js';
import { count, showInterval, showScore, warnOfCutOff } from '../output/figures.js';
import { csv, table } from '../output/table.js';
import { note, print, printJson } from '../output/terminal.js';
import { withThreads } from '../threads/launcher.js';
import { type ComparisonThreads, compareOnThreads, withTrainedModel } from '../threads/pool.js';

/** This help text replaces that of the shared run flags whose meaning differs in `compare`. */
const HELP: Readonly<Record<string, string>> = {
  '--policy': `${POLICY_NAMES}; give it twice`,
  '--games': 'how many seeds; each is played in every arrangement of the two policies',
};

export function compareCommand(program: Command): void {
  const examples = ['dragon --policy best --policy attack', './my-game.ts --policy bold --policy ./bot.ts --threads 2'];
  const command = addRunFlags(gameCommand(program, 'compare', 'find which of two policies scores more', examples));
  for (const option of command.options) option.description = HELP[option.long!] ?? option.description;

  command.action(async (name: string, flags: RunFlags) => {
    const { policy: names = [] } = flags;
    if (names.length !== 2)
      throw new UsageError(`Give --policy twice, once for each policy to compare; got ${names.length}.`);
    const module = await loadConfigured(name, flags);
    const { game } = module;
    const run = await withTrainedModel(module, runOf(name, game, flags));
    if (!run) return note('No seed was finished.');
    const sample = new PairedSample(game, names[0] === names[1]);
    const warnings = await withThreads('compare-worker.js', { count: flags.threads }, (threads: ComparisonThreads) =>
      compareOnThreads(threads, run, flags.games, (result) => sample.add(result)),
    );
    if (sample.games === 0) return note('No seed was finished.');

    const comparison = { ...sample.summary(), ...warningsFrom([{ warnings }]) };
    if (flags.json) printJson({ policies: names, ...comparison });
    else print(flags.csv ? asCsv(names, comparison) : `${game.id}: ${comparisonText(names, comparison)}`);
    const scoring = `Each scores what it has earned, or else as a ${game.seats === 1 ? 'loss' : 'draw'}, and the interval allows it any end`;
    warnOfCutOff({ games: comparison.games * comparison.arrangements, cutOff: comparison.cutOff }, scoring);
  });
}

function asCsv(names: readonly string[], { scores, difference, games, cutOff }: Comparison): string {
  return csv([
    ['a', 'b', 'score a', 'score b', 'difference', 'lower', 'upper', 'seeds', 'cut off'],
    [...names, ...scores, difference.mean, difference.lower, difference.upper, games, cutOff],
  ]);
}

function comparisonText(
  names: readonly string[],
  { scores, difference, games, arrangements, cutOff }: Comparison,
): string {
  const interval = showInterval(difference, (end) => showScore(end));
  const verdict =
    difference.lower > 0 || difference.upper < 0
      ? `${names[difference.lower > 0 ? 0 : 1]} is better.`
      : 'These games do not show that either is better.';
  return [
    `${count(games, 'seed')}, each played in ${arrangements} arrangements${cutOff > 0 ? `; ${count(cutOff, 'game')} cut off` : ''}`,
    table([['policy', 'mean score'], ...names.map((name, at) => [name, showScore(scores[at]!)])]),
    `Difference: ${showScore(difference.mean)} (95% interval: ${interval})\n${verdict}`,
  ].join('\n\n');
}
