import { createRng, type Game, type GameTypes, type Policy } from 'rollstep';
import { randomPolicy, simulate } from 'rollstep/analysis';
import * as dragon from 'rollstep/dragon';
import * as duel from 'rollstep/duel';
import * as dungeon from 'rollstep/dungeon';
import pig from '../../../examples/pig.js';
import { playDragonsByHand } from './dragons/by-hand.js';
import { expected, peers } from './dragons/engines.js';
import { batchFor, bestOf, checkWins, gamesOf } from './games.js';
import { type Contender, figure, inTurns, printTable } from './measure.js';
import { playPigsByHand } from './pigs/random.js';

// The first seat's chance in Pig to 100 when both seats play at random, from a million games.
const RANDOM_PIG = 0.531;

function simulating<T extends GameTypes>(game: Game<T>, policy: Policy<T>, games: number): Contender {
  return () => () => simulate<T>(game, { policy, games, rng: createRng(1) }).games;
}

function byHand(winsOf: (games: number) => number, games: number, winRate: number): Contender {
  return () => () => {
    checkWins(winsOf(games), games, winRate);
    return games;
  };
}

function rowsOf(game: string, seconds: Record<string, number>): string[][] {
  // A game that an engine does not play leaves that column blank.
  const cell = (ratio: number): string => (ratio > 0 && ratio < Infinity ? figure(ratio) : '');
  return Object.entries(seconds).map(([name, each]) => [
    `${game}, ${name}`,
    figure(1 / each),
    cell(bestOf(seconds, 'boardgame.io') / each),
    cell(bestOf(seconds, 'XState') / each),
    cell(each / bestOf(seconds, 'hand-written')),
  ]);
}

const dragons = await inTurns({
  simulate: simulating(dragon.dragon, dragon.policies.attack, 100_000),
  ...Object.fromEntries(
    Object.entries(peers).map(([name, engine]) => [name, gamesOf(engine, batchFor(name, 500), expected)]),
  ),
  'hand-written loop': byHand((games) => playDragonsByHand(games).wins, 300_000, expected.winRate),
});
const pigs = await inTurns({
  simulate: simulating(pig, randomPolicy, 5000),
  'hand-written loop': byHand(playPigsByHand, 30_000, RANDOM_PIG),
});
const dungeons = await inTurns({ simulate: simulating(dungeon.dungeon, dungeon.policies.evade, 5000) }, 3);
const duels = await inTurns({ simulate: simulating(duel.duel, duel.policies.strengthen, 20_000) }, 3);

printTable([
  ['whole games', 'a second', 'speed, best boardgame.io = 1', 'speed, best XState = 1', 'cost, hand-written = 1'],
  ...rowsOf('dragon', dragons),
  ...rowsOf('Pig', pigs),
  ...rowsOf('dungeon', dungeons),
  ...rowsOf('duel', duels),
]);
