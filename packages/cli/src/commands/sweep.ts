// `rollstep sweep` tabulates a rate or a score over the values of one or two settings.
import type { Command } from 'commander';
import type { Json } from 'rollstep';
import type { Point } from 'rollstep/analysis';
import { createFile } from '../input/files.js';
import { policyTitle } from '../input/policy.js';
import { gameCommand, loadConfigured } from '../input/settings.js';
import { axis, each } from '../input/values.js';
import { pointsCsv, pointsTable } from '../output/points.js';
import { checkChartPath } from '../output/save-file.js';
import { chart } from '../output/sweep-chart.js';
import { print, printJson } from '../output/terminal.js';
import { addBalanceFlags, type BalanceFlags, balance, varyOf } from './balance.js';

interface Flags extends BalanceFlags {
  readonly vary: readonly [path: string, values: Json[]][];
  readonly svg?: string;
}

export function sweepCommand(program: Command): void {
  const examples = [
    'dragon --policy attack --vary dragon.health=5..30 --svg chart.svg',
    'dungeon --policy evade --vary boss.strategy=chase,random --vary player.health=200..600:100 --csv',
  ];
  const command = gameCommand(program, 'sweep', 'tabulate a rate or a score over one or two settings', examples)
    .requiredOption('--vary <path=values>', 'min..max, min..max:step or a,b,c; give it once or twice', each(axis))
    .option('--svg <file>', 'draw a chart into a new file');

  addBalanceFlags(command).action(async (name: string, flags: Flags) => {
    const vary = varyOf(flags.vary);
    checkChartPath(flags.svg);

    const { game } = await loadConfigured(name, flags);
    const { subject, points } = await balance<Point, Point[]>(name, flags, game, { tool: 'sweep', vary });
    if (flags.json) printJson(points);
    if (points.length === 0) return;
    if (!flags.json) print(flags.csv ? pointsCsv(points) : pointsTable(points, subject));
    if (flags.svg !== undefined)
      createFile(flags.svg, chart(points, `${game.id}, played by ${policyTitle(flags)}: ${subject}`));
  });
}
