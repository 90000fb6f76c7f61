import type { Game } from 'rollstep';
import { equilibrium } from 'rollstep/analysis';
import { oneDie, withFaces } from './liars/rules.js';
import { textbookCfr } from './liars/textbook.js';
import { confirm, cpuSeconds, figure, median, printTable, target } from './measure.js';

const [VALUE, GAP, TIMED_ITERATIONS] = [4 / 9, 0.001, 9];

function solved(game: Game) {
  gc!();
  const start = cpuSeconds();
  let [histories, building] = [0, 0];
  const { score, converged, infoSets, iterations } = equilibrium(game, {
    tolerance: GAP,
    onProgress({ states }) {
      if (states > histories) [histories, building] = [states, cpuSeconds() - start];
    },
  });
  return { score, converged, infoSets, iterations, histories, building, seconds: cpuSeconds() - start };
}

// First, so that the process's peak memory is this solve's.
const full = solved(oneDie);
const megabytes = process.resourceUsage().maxRSS * 0.001024;
const [five, four] = [solved(withFaces(5)), solved(withFaces(4))];

const textbook = textbookCfr();
// The first iteration fills the table and warms up the compiler, and is not timed.
textbook.iterate();
const each = median(
  Array.from({ length: TIMED_ITERATIONS }, () => {
    const start = cpuSeconds();
    textbook.iterate();
    return cpuSeconds() - start;
  }),
);
// Loading it builds its tree, which must not count in the memory above.
const { gapOfTable, gapsUntil } = await import('./liars/flat.js');
const gaps = gapsUntil(GAP);
const [ratio, textbookGap] = [(each * gaps.length) / full.seconds, gapOfTable(textbook.table)];

// With pruning, later iterations cost far less than the first few, so all of them are run.
const [pruned, prunedStart] = [textbookCfr({ prunes: true }), cpuSeconds()];
for (let left = gaps.length; left > 0; left--) pruned.iterate();
const prunedSeconds = cpuSeconds() - prunedStart;

const count = (value: number): string => value.toLocaleString('en-US');
printTable([
  ['', 'CPU seconds', 'building', 'iterations', 'histories', 'information sets'],
  ...Object.entries({ six: full, five, four }).map(([faces, run]) => [
    `${faces} faces, equilibrium`,
    ...[run.seconds, run.building].map(figure),
    ...[run.iterations, run.histories, run.infoSets].map(count),
  ]),
  [
    'six faces, textbook CFR+, scaled',
    figure(each * gaps.length),
    '',
    count(gaps.length),
    '',
    count(textbook.table.size),
  ],
]);
console.log(`  a textbook iteration takes ${figure(each)} s; equilibrium's process peaks at ${figure(megabytes)} MB`);
for (const [faces, { histories, seconds }] of Object.entries({ five, four }))
  console.log(
    `  from ${faces} faces to six: ${figure(full.histories / histories)} times the histories, ${figure(full.seconds / seconds)} times the time`,
  );
console.log(
  `  CFR+ with pruning takes ${figure(prunedSeconds)} s, ${figure(prunedSeconds / full.seconds)} times as long as equilibrium`,
);
confirm('CFR+ with pruning reaches the gap', gapOfTable(pruned.table) <= GAP);
confirm('the bounds converge, and hold 4/9', full.converged && full.score.lower <= VALUE && VALUE <= full.score.upper);
// Rounding breaks ties between equal actions differently, so the two do not match to the last digit.
confirm(
  `the textbook and flat CFR+ keep pace (gaps of ${figure(textbookGap)} and ${figure(gaps[TIMED_ITERATIONS]!)})`,
  Math.abs(textbookGap / gaps[TIMED_ITERATIONS]! - 1) < 0.1,
);
target(`equilibrium is at least 20 times as fast as CFR+ without pruning (${figure(ratio)})`, ratio >= 20);
