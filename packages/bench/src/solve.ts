import { type Solution, solve } from 'rollstep/analysis';
import { dungeon } from 'rollstep/dungeon';
import pig from '../../../examples/pig.js';
import { confirm, figure, printTable, target, timed } from './measure.js';
import { solveByHand } from './pigs/by-hand.js';
import { solveByTextbook } from './pigs/textbook.js';

const PIG = 0.5305927253;
const DUNGEON = 0.6525355611139882;

type Summary = Pick<Solution, 'score' | 'converged' | 'states'>;

const summary = ({ score, converged, states }: Summary): Summary => ({ score, converged, states });
const holds = ({ score, converged }: Summary, value: number, digits: number): boolean =>
  converged && score.lower - 10 ** -digits <= value && value <= score.upper + 10 ** -digits;

// First, so that the process's peak memory is this solve's.
const [seconds, full] = await timed(() => summary(solve(pig)));
const megabytes = process.resourceUsage().maxRSS * 0.001024;
const [halfSeconds, half] = await timed(() => summary(solve(pig.configure({ goal: 50 }))));
const [dungeonSeconds, maze] = await timed(() => summary(solve(dungeon)));
const [handSeconds, hand] = await timed(() => solveByHand(100));
gc!();
const [textbookSeconds, textbook] = await timed(() => solveByTextbook(100));

const row = (name: string, time: number, value: number, states?: number): string[] => [
  name,
  figure(time),
  value.toFixed(10),
  states?.toLocaleString('en-US') ?? '',
];
printTable([
  ['', 'seconds', 'value', 'states'],
  row('Pig to 100, solve', seconds, full.score.lower, full.states),
  row('Pig to 100, textbook method', textbookSeconds, textbook),
  row('Pig to 100, hand-written solver', handSeconds, hand),
  row('Pig to 50, solve', halfSeconds, half.score.lower, half.states),
  row('dungeon, solve', dungeonSeconds, maze.score.lower, maze.states),
]);
console.log(`  solve is ${figure(textbookSeconds / seconds)} times as fast as the textbook method`);
console.log(`  solve takes ${figure(seconds / handSeconds)} times as long as the hand-written solver`);
console.log(
  `  from Pig to 50 to Pig to 100: ${figure(full.states / half.states)} times the states, ${figure(seconds / halfSeconds)} times the time`,
);
confirm('the bounds hold the known values of Pig and the dungeon', holds(full, PIG, 10) && holds(maze, DUNGEON, 13));
confirm('the other two solvers agree', Math.abs(hand - PIG) < 1e-9 && Math.abs(textbook - PIG) < 1e-7);
target(`Pig to 100 takes under 400 MB (${figure(megabytes)} MB at the process's peak)`, megabytes < 400);
