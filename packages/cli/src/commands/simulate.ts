import { type Command, Option } from 'commander';
import { type Simulation, simulatedMatch } from 'rollstep/analysis';
import { writeLog } from 'rollstep/replay';
import { numericMeasures } from '../input/measures.js';
import { loadPolicies, policyTitle } from '../input/policy.js';
import { addRunFlags, type RunFlags, runOf } from '../input/run.js';
import { gameCommand, loadConfigured } from '../input/settings.js';
import { wholeFrom } from '../input/values.js';
import { count, percent } from '../output/figures.js';
import { csv, histogram, table } from '../output/table.js';
import { note, print, printJson } from '../output/terminal.js';
import { interruptible } from '../threads/interrupt.js';
import { openPool } from '../threads/pool.js';

interface Flags extends RunFlags {
  readonly first: number;
  readonly logOf?: number;
}

export function simulateCommand(program: Command): void {
  const examples = [
    'dungeon --policy evade --games 100000 --threads 2',
    'duel --policy search --rollout strengthen --games 100',
    'dragon --log-of 17 | rollstep replay -',
  ];
  addRunFlags(gameCommand(program, 'simulate', 'play many games, and count how they end', examples))
    .option('--first <n>', 'the number of the first game', wholeFrom(0), 0)
    .addOption(
      new Option('--log-of <n>', 'print the log of that one game of the run')
        .argParser(wholeFrom(0))
        .conflicts(['json', 'csv']),
    )
    .action(async (name: string, flags: Flags) => {
      const module = await loadConfigured(name, flags);
      const { game } = module;
      const run = runOf(name, game, flags);
      const policyFor = await loadPolicies(module, flags);
      if (flags.logOf !== undefined)
        return print(writeLog(simulatedMatch(game, flags.logOf, { ...run, policy: policyFor(game) })).trimEnd());

      const measures = numericMeasures(module);
      const pool = await openPool(flags.threads);
      try {
        const simulation = await interruptible(
          () => pool.simulate({ ...run, measures }, flags.first, flags.games),
          pool.interrupt,
        );
        if (!simulation) note('No game was finished.');
        else if (flags.json) printJson(simulation);
        else print(flags.csv ? asCsv(simulation) : `${game.id}, played by ${policyTitle(flags)}: ${tell(simulation)}`);
      } finally {
        await pool.close();
      }
    });
}

function asCsv({ games, results, cutOff }: Simulation): string {
  return csv([
    ['result', 'count', 'rate', 'lower', 'upper'],
    ...Object.entries(results).map(([result, row]) => [
      result,
      row.count,
      row.rate,
      row.interval.lower,
      row.interval.upper,
    ]),
    ...(cutOff > 0 ? [['(cut off)', cutOff, cutOff / games, '', '']] : []),
  ]);
}

function tell({ games, results, cutOff, meanScores, meanSteps, lengths, measures }: Simulation): string {
  const rows = Object.entries(results).map(([result, row]) => [
    result,
    count(row.count),
    percent(row.rate),
    `${percent(row.interval.lower)} to ${percent(row.interval.upper)}`,
  ]);
  if (cutOff > 0) rows.push(['(cut off)', count(cutOff), percent(cutOff / games), '']);
  const means = [
    ...(meanScores ? [`Mean score: ${meanScores.map((score) => score.toFixed(4)).join(', ')}`] : []),
    `Mean length: ${meanSteps.toFixed(2)} steps`,
    ...Object.entries(measures).map(
      ([name, { mean, min, max }]) => `Mean ${name}: ${mean.toFixed(2)}, from ${min} to ${max}`,
    ),
  ];
  return [
    count(games, 'game'),
    table([['result', 'games', 'rate', '95% interval'], ...rows]),
    means.join('\n'),
    histogram('steps', lengths),
  ].join('\n\n');
}
