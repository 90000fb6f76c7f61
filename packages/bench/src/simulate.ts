import { createRng, type Game, type GameTypes, type Policy } from 'rollstep';
import { simulate } from 'rollstep/analysis';
import * as dragon from 'rollstep/dragon';
import * as duel from 'rollstep/duel';
import * as dungeon from 'rollstep/dungeon';
import { boardgameIo, byHand, gamesOf } from './dragons/engines.js';
import { type Contender, figure, inTurns, printTable, target } from './measure.js';

function simulating<T extends GameTypes>(game: Game<T>, policy: Policy<T>, games: number): Contender {
  return () => () => simulate<T>(game, { policy, games, rng: createRng(1) }).games;
}

const dragons = await inTurns({
  'rollstep simulate': simulating(dragon.dragon, dragon.policies.attack, 100_000),
  'boardgame.io': gamesOf(boardgameIo, 1000),
  'hand-written loop': gamesOf(byHand, 500_000),
});
const others = await inTurns(
  {
    'dungeon, evade': simulating(dungeon.dungeon, dungeon.policies.evade, 5000),
    'duel, strengthen': simulating(duel.duel, duel.policies.strengthen, 20_000),
  },
  3,
);

printTable([
  ['whole games, one thread', 'a second', 'speed, boardgame.io = 1', 'cost, hand-written = 1'],
  ...Object.entries(dragons).map(([name, each]) => [
    `dragon, ${name}`,
    figure(1 / each),
    figure(dragons['boardgame.io'] / each),
    figure(each / dragons['hand-written loop']),
  ]),
  ...Object.entries(others).map(([name, each]) => [name, figure(1 / each), '', '']),
]);
target(
  'simulate is at least 100 times as fast as boardgame.io',
  dragons['boardgame.io'] / dragons['rollstep simulate'] >= 100,
);
