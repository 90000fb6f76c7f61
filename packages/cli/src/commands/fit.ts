// `rollstep fit` searches several settings for the combination that comes nearest to several targets at once.
import type { Command } from 'commander';
import type { Json } from 'rollstep';
import type { Fit, Trial } from 'rollstep/analysis';
import { addRunFlags } from '../input/run.js';
import { gameCommand, loadConfigured } from '../input/settings.js';
import { type NamedTarget, namedTarget, targetsOf } from '../input/targets.js';
import { type Amount, amount, axis, each, wholeFrom } from '../input/values.js';
import { count } from '../output/figures.js';
import { figuresTable, settingFormatOf, trialsCsv, trialsTable } from '../output/points.js';
import { note, print, printJson } from '../output/terminal.js';
import { addMaxStatesFlag, type BalanceFlags, balance, showRecheck, varyOf } from './balance.js';

interface Flags extends BalanceFlags {
  readonly vary: readonly [path: string, values: Json[]][];
  readonly target: readonly NamedTarget[];
  readonly within?: Amount;
  readonly maxPoints?: number;
}

/** The text output shows this many trials, starting with the one nearest to the targets. */
const TRIALS_SHOWN = 5;

export function fitCommand(program: Command): void {
  const examples = [
    'dragon --policy attack --vary dragon.health=5..30 --vary player.health=5..30 --target won=70% --target steps=5',
  ];
  const command = gameCommand(program, 'fit', 'find the settings nearest to several targets at once', examples)
    .requiredOption('--vary <path=values>', 'min..max, min..max:step or a,b,c; repeat for more', each(axis))
    .requiredOption(
      '--target <name=value>',
      'score=12, steps=5 or a result, as won=70%; repeat for more',
      each(namedTarget),
    )
    .option(
      '--within <share>',
      'the largest miss that counts as reached, as a share of its target (default: 5%)',
      amount,
    )
    .option(
      '--max-points <n>',
      'the most combinations to try (default: from 64 up to 100 for each path)',
      wholeFrom(1),
    );

  addMaxStatesFlag(addRunFlags(command)).action(async (name: string, flags: Flags) => {
    const vary = varyOf(flags.vary);
    const aims = { targets: targetsOf(flags.target), within: flags.within?.value, maxPoints: flags.maxPoints };

    const { game } = await loadConfigured(name, flags);
    const { points, answer } = await balance<Trial, Fit>(name, flags, game, { tool: 'fit', vary, ...aims });
    const trials = points.toSorted((a, b) => a.loss - b.loss);
    if (answer && !answer.reached) process.exitCode = 1;
    if (answer?.reached && answer.best.figures.some(({ method }) => method === 'simulated'))
      note('The best of many estimates tends to flatter. Check these settings with another --seed or more --games.');
    if (flags.json) return printJson(answer ?? { points: trials });
    if (trials.length > 0) print(flags.csv ? trialsCsv(trials) : trialsTable(trials.slice(0, TRIALS_SHOWN)));
    if (answer && flags.csv) note(verdict(answer));
    else if (answer) print(`\n${verdict(answer)}\n\n${figuresTable(answer.best)}`);
    showRecheck(answer?.recheck, flags);
  });
}

function verdict({ reached, settings, best, points, refused, combinations, exhaustive }: Fit): string {
  const show = settingFormatOf(points);
  const found = Object.entries(settings).map(([path, value]) => `${path}=${show(path, value)}`);
  const verb = points.some(({ cutOff }) => cutOff > 0) ? 'are shown to reach' : 'reach';
  const none = `No settings ${exhaustive ? '' : 'that were tried '}${verb} the targets`;
  const unknown = best.figures.some(({ name }) => name === 'meanSteps')
    ? 'the mean length is not known'
    : 'the simulated figures may be far out';
  return [
    `${reached ? 'The targets are reached by' : `${none}. The nearest:`} ${found.join(', ')}.`,
    `Tried ${count(points.length)} of ${count(combinations, 'combination')}.`,
    ...(reached || exhaustive ? [] : ['A larger --max-points may find nearer ones.']),
    ...(refused.length > 0 ? [`The game refused ${count(refused.length)}. ${refused[0]!.reason}`] : []),
    ...(best.cutOff > 0 ? [`--max-steps cut off ${count(best.cutOff, 'game')}, so ${unknown}.`] : []),
  ].join('\n');
}
