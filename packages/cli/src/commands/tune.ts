import type { Command } from 'commander';
import type { Tuning } from 'rollstep/analysis';
import { gameCommand } from '../input/settings.js';
import { once, range, rate } from '../input/values.js';
import { percent } from '../output/figures.js';
import { pointsCsv, pointsTable } from '../output/points.js';
import { note, print, printJson } from '../output/terminal.js';
import { addBalanceFlags, type BalanceFlags, balance } from './balance.js';

interface Flags extends BalanceFlags {
  readonly vary: ReturnType<typeof range>;
  readonly target: number;
  readonly within?: number;
}

export function tuneCommand(program: Command): void {
  const examples = [
    'dragon --policy attack --vary dragon.health=1..40 --target 50%',
    'duel --policy attack --vary player.damage=15..30:0.5 --target 0.5 --result won',
  ];
  const command = gameCommand(program, 'tune', 'find the value of a setting that gives a target rate', examples)
    .requiredOption(
      '--vary <path=range>',
      'min..max or min..max:step',
      once(range, 'tune varies one setting. For two, use sweep.'),
    )
    .requiredOption('--target <rate>', 'the rate to aim for, such as 0.5 or 50%', rate)
    .option('--within <rate>', 'how near counts as reached, where the rate passes the target (default: 5%)', rate);

  addBalanceFlags(command).action(async (name: string, flags: Flags) => {
    const { vary, target, within } = flags;
    const { subject, points, tuning } = await balance(name, flags, { ...vary, target, within });
    if (tuning && !tuning.reached) process.exitCode = 1;
    if (flags.json) return printJson(tuning ?? { points });
    if (points.length > 0) print((flags.csv ? pointsCsv : pointsTable)(tuning?.points ?? points, subject));
    if (tuning && flags.csv) note(verdict(tuning, flags));
    else if (tuning) print(`\n${verdict(tuning, flags)}`);
  });
}

function verdict({ reached, value, best, points }: Tuning, { vary: { path, min, max }, target }: Flags): string {
  const found = `${path}=${value} gives ${percent(best.rate)} (${best.method})`;
  if (reached) return `${found}, the nearest to ${percent(target)}.`;
  const jumps = new Set(points.map((point) => point.rate > target)).size > 1;
  const why = jumps ? ': the rate jumps over it. Try a smaller step, or a larger --within' : '';
  return `No value from ${min} to ${max} reaches ${percent(target)}${why}. The nearest: ${found}.`;
}
