// `rollstep sensitivity` ranks a game's numeric settings by how much one step up in each changes a rate or the score.
import type { Command } from 'commander';
import type { Effect } from 'rollstep/analysis';
import { largestFirst } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { createFile } from '../input/files.js';
import { policyTitle } from '../input/policy.js';
import { gameCommand, loadConfigured } from '../input/settings.js';
import { each } from '../input/values.js';
import { effectChart, effectsCsv, effectsTable } from '../output/effects.js';
import { checkChartPath } from '../output/save-file.js';
import { note, print, printJson } from '../output/terminal.js';
import { addBalanceFlags, type BalanceFlags, balance } from './balance.js';

interface Flags extends BalanceFlags {
  readonly path?: readonly string[];
  readonly svg?: string;
}

export function sensitivityCommand(program: Command): void {
  const examples = [
    'dragon --policy attack --svg effects.svg',
    'duel --policy attack --path player --result won --csv',
  ];
  const command = gameCommand(program, 'sensitivity', 'rank the settings by what one step up in each does', examples)
    .option('--path <path>', 'a setting to step, or a group of them; repeat for more (default: all)', each(String))
    .option('--svg <file>', 'draw a chart into a new file');

  addBalanceFlags(command).action(async (name: string, flags: Flags) => {
    checkChartPath(flags.svg);
    const { game } = await loadConfigured(name, flags);
    const question = { tool: 'sensitivity', paths: flags.path } as const;
    const { subject, points, answer } = await balance<Effect, Effect[]>(name, flags, game, question);
    if (answer?.length === 0) throw new UsageError(`No setting of ${game.id} is a number, so there is none to step.`);

    const effects = largestFirst(points);
    if (flags.json) printJson(effects);
    if (effects.length === 0) return;
    if (!flags.json) print(flags.csv ? effectsCsv(effects) : effectsTable(effects, subject));
    for (const { path, method, refused } of effects) {
      if (refused) note(`${path} ${method === 'refused' ? 'cannot be stepped' : 'was stepped from below'}. ${refused}`);
    }
    if (flags.svg !== undefined)
      createFile(flags.svg, effectChart(effects, `${game.id}, played by ${policyTitle(flags)}`, subject));
  });
}
