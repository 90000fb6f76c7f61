// Compares the working tree with another commit. `main.ts` passes on the flags.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { buildCommit, findCommit, linkWorkingTree, RELEASE } from './against/builds.js';
import { chooseRows, type Row } from './against/rows.js';
import { type Turn, takeTurns } from './against/turns.js';
import { readFlags } from './flags.js';
import { confirm, figure, median, printTable, target } from './measure.js';

// Two runs of one build differ by about this much.
const NO_SLOWER = 0.95;

type Result = readonly [Row, Turn[]];

const ratios = (turns: Turn[]): number[] => turns.map(([theirs, ours]) => theirs.seconds / ours.seconds);
const typical = (turns: Turn[], key: 'seconds' | 'megabytes'): number[] =>
  ([0, 1] as const).map((build) => median(turns.map((turn) => turn[build][key])));

function print(results: Result[], commit: string): void {
  printTable([
    ['CPU time', `${commit}, s`, 'this tree, s', 'times as fast', 'range', `${commit}, MB`, 'this tree, MB'],
    ...results.map(([{ name }, turns]) => [
      name,
      ...typical(turns, 'seconds').map(figure),
      figure(median(ratios(turns))),
      `${figure(Math.min(...ratios(turns)))} to ${figure(Math.max(...ratios(turns)))}`,
      ...typical(turns, 'megabytes').map(figure),
    ]),
  ]);
}

function judge([{ name, least, lean }, turns]: Result): void {
  const speed = median(ratios(turns));
  if (least) target(`${name} is at least ${least} times as fast (${figure(speed)})`, speed >= least);
  else target(`${name} is no slower (${figure(speed)})`, speed >= NO_SLOWER);
  const [theirs, ours] = typical(turns, 'megabytes');
  if (lean) target(`${name} takes no more memory`, ours! * NO_SLOWER <= theirs!);
}

const folder = mkdtempSync(join(tmpdir(), 'rollstep-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

try {
  const flags = readFlags();
  const rows = chooseRows(flags.rows);
  const commit = findCommit(flags.against ?? RELEASE);
  const workers = [buildCommit(commit, join(folder, 'theirs')), linkWorkingTree(join(folder, 'ours'))] as const;
  const results: Result[] = [];
  for (const row of rows) results.push([row, await takeTurns(row, workers, flags.turns)]);

  print(results, commit.slice(0, 7));
  for (const result of results) judge(result);
  const differing = results
    .filter(([, turns]) => turns.some(([theirs, ours]) => !isDeepStrictEqual(theirs.answer, ours.answer)))
    .map(([{ name }]) => name);
  const where = differing.length > 0 ? ` (not in ${differing.join(', ')})` : '';
  confirm(`both builds give the same counts, values and states${where}`, differing.length === 0);
} catch (error) {
  console.error(`  ${(error as Error).message}`);
  process.exitCode = 2;
}
