// `rollstep tune` finds the value of one setting that gives a target rate or score.
import { type Command, Option } from 'commander';
import type { Point, Tuning } from 'rollstep/analysis';
import { unscaledOf } from 'rollstep/internal';
import { gameCommand, loadConfigured } from '../input/settings.js';
import { type Target, type TargetFlags, targetAmount, targetOf, warnOfMovingRange } from '../input/targets.js';
import { amount, finite, once, range } from '../input/values.js';
import { percent } from '../output/figures.js';
import { areScores, formatOf, pointsCsv, pointsTable } from '../output/points.js';
import { note, print, printJson } from '../output/terminal.js';
import { addBalanceFlags, type BalanceFlags, balance, showRecheck } from './balance.js';

interface Flags extends BalanceFlags, TargetFlags {
  readonly vary: ReturnType<typeof range>;
}

export function tuneCommand(program: Command): void {
  const examples = [
    'dragon --policy attack --vary dragon.health=1..40 --target 50%',
    'duel --policy attack --vary player.damage=15..30:0.5 --target 0.5 --result won',
    './my-game.ts --vary rounds=1..20 --target-score 150',
  ];
  const command = gameCommand(
    program,
    'tune',
    'find the value of a setting that gives a target rate or score',
    examples,
  )
    .requiredOption(
      '--vary <path=range>',
      'min..max or min..max:step',
      once(range, 'tune varies one setting. For two, use sweep.'),
    )
    .option(
      '--target <rate>',
      'the rate to aim for, such as 0.5 or 50%; a number that is no rate is a score',
      targetAmount,
    )
    .addOption(
      new Option('--target-score <score>', 'the mean score to aim for')
        .argParser(finite)
        .conflicts(['target', 'result']),
    )
    .option('--within <amount>', 'how near counts as reached, where the target is passed (default: 5%)', amount);

  addBalanceFlags(command).action(async (name: string, flags: Flags) => {
    const { game } = await loadConfigured(name, flags);
    const target = targetOf(game, flags);
    const question = { tool: 'tune', ...flags.vary, ...target } as const;
    const { subject, points, answer: tuning } = await balance<Point, Tuning>(name, flags, game, question);
    if (target.scaled && flags.result === undefined) warnOfMovingRange(game, points);
    if (tuning && !tuning.reached) process.exitCode = 1;
    if (flags.json) return printJson(tuning ?? { points });
    if (points.length > 0) print((flags.csv ? pointsCsv : pointsTable)(tuning?.points ?? points, subject));
    if (tuning && flags.csv) note(verdict(tuning, flags, target));
    else if (tuning) print(`\n${verdict(tuning, flags, target)}`);
    showRecheck(tuning?.recheck, flags);
  });
}

function verdict(tuning: Tuning, { vary: { path, min } }: Flags, { target, scaled }: Target): string {
  const { reached, value, best, points } = tuning;
  const show = formatOf(points);
  const aim = scaled && areScores(points) ? `${percent(target)} of the score's range` : show(target);
  const found = `${path}=${value} gives ${show(unscaledOf(best).mean)} (${best.method})`;
  if (reached) return `${found}, the nearest to ${aim}.`;
  const jumps = new Set(points.map((point) => (scaled ? point.rate : unscaledOf(point).mean) > target)).size > 1;
  const why = `: the ${areScores(points) ? 'score' : 'rate'} jumps over it. Try a smaller step, or a larger --within`;
  // The last value that was tried may be below the end of the range, if the step does not divide the range.
  const last = points.at(-1)!.settings[path] as number;
  if (points.some(({ cutOff }) => cutOff))
    return `No value from ${min} to ${last} is shown to reach ${aim}, and games were cut off: raise --max-steps. The nearest: ${found}.`;
  return `No value from ${min} to ${last} reaches ${aim}${jumps ? why : ''}. The nearest: ${found}.`;
}
