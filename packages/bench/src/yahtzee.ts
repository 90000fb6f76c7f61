import { solve } from 'rollstep/analysis';
import yahtzee from '../../../examples/yahtzee.js';
import { confirm, figure, printTable, timed } from './measure.js';

const LOWER_BOXES = 139.97129244237908;

const game = yahtzee.configure({ boxes: yahtzee.config.boxes.slice(-7) });
const before = process.cpuUsage();
const [seconds, { score, converged, states }] = await timed(() => solve(game));
const { user, system } = process.cpuUsage(before);
const megabytes = process.resourceUsage().maxRSS * 0.001024;

printTable([
  ['', 'seconds', 'CPU seconds', 'value', 'states', 'peak MB'],
  [
    'the seven lower boxes, solve',
    figure(seconds),
    figure((user + system) / 1e6),
    score.lower.toFixed(10),
    states.toLocaleString('en-US'),
    figure(megabytes),
  ],
]);
confirm(
  `they converge to ${LOWER_BOXES.toFixed(10)} within the default budget`,
  converged && score.lower - 1e-10 <= LOWER_BOXES && LOWER_BOXES <= score.upper + 1e-10,
);
