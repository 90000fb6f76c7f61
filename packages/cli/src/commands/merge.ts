// `rollstep merge` joins the JSON results of simulations that were run separately into one result.
import { type Command, Option } from 'commander';
import type { Simulation } from 'rollstep/analysis';
import { mergeNamed } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { readText, refuseOtherKind } from '../input/files.js';
import { parseJsonFile } from '../input/json-file.js';
import { warnOfMixedGroups } from '../input/measures.js';
import { count } from '../output/figures.js';
import { checkChartPath } from '../output/save-file.js';
import { type Formats, reportSimulation } from '../output/simulation.js';
import { warn } from '../output/terminal.js';

export function mergeCommand(program: Command): void {
  program
    .command('merge')
    .description('join the parts of a simulation that ran apart')
    .argument('<files...>', 'what simulate --json or merge --json printed, one result a file; - for stdin')
    .option('--json', 'print JSON, which can be merged again')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .option('--svg <file>', 'draw a chart into a new file')
    .addHelpText('after', '\nExamples:\n  rollstep merge part-*.json\n  rollstep merge monday.json tuesday.json --json')
    .action(async (paths: string[], formats: Formats) => {
      checkChartPath(formats.svg);
      const parts: unknown[] = [];
      for (const path of paths) parts.push(await readPart(path));
      const merged = mergeNamed(parts, (index) => nameOf(paths[index]!));
      warnOfMixedGroups(parts as Simulation[], (index) => nameOf(paths[index]!));

      warnOfGaps(merged);
      merged.warnings?.forEach(warn);
      if (merged.meanScores && !merged.scoreIntervals) {
        warn(
          'The means have no intervals, but for measures of 0 or 1, since a part was saved by rollstep 0.1.0, which kept no spreads.',
        );
      }
      reportSimulation(merged, subjectOf(merged, paths.length), formats);
    });
}

const nameOf = (path: string): string => (path === '-' ? 'stdin' : path);

async function readPart(path: string): Promise<unknown> {
  const text = await readText(path);
  if (text.trim() === '')
    throw new UsageError(`${nameOf(path)} is empty. The job that was to write it may have failed.`);
  refuseOtherKind(nameOf(path), text, 'the result of a simulation');
  return parseJsonFile(nameOf(path), text);
}

/** Warns about the ranges of game numbers that none of the merged parts covers. */
function warnOfGaps({ ranges }: Simulation): void {
  const gaps = ranges
    .map(([first], at) => [ranges[at - 1]?.[1] ?? 0, first] as const)
    .filter(([from, end]) => from < end);
  if (gaps.length === 0) return;
  const shown = gaps.slice(0, 5).map(([from, end]) => `${from} to ${end - 1}`);
  warn(
    `No part has games ${shown.join(', ')}${gaps.length > 5 ? `, nor those of ${count(gaps.length - 5, 'more gap')}` : ''}.`,
  );
}

function subjectOf({ identity }: Simulation, parts: number): string {
  const names = [identity?.game, identity?.runName].filter((name) => typeof name === 'string');
  return [...names, `merged from ${count(parts, 'part')}`].join(', ');
}
