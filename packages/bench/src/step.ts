import { boardgameIo, byHand, rollstep, roundsOf, xstate } from './dragons/engines.js';
import { figure, inTurns, printTable, target } from './measure.js';

const seconds = await inTurns({
  'rollstep step': roundsOf(rollstep, 10_000),
  'boardgame.io': roundsOf(boardgameIo, 1000),
  XState: roundsOf(xstate, 2000),
  'hand-written loop': roundsOf(byHand, 50_000),
});

printTable([
  ['one dragon round', 'µs', 'speed, boardgame.io = 1', 'cost, hand-written = 1'],
  ...Object.entries(seconds).map(([name, each]) => [
    name,
    figure(each * 1e6),
    figure(seconds['boardgame.io'] / each),
    figure(each / seconds['hand-written loop']),
  ]),
]);
target('step is at least 10 times as fast as boardgame.io', seconds['boardgame.io'] / seconds['rollstep step'] >= 10);
