import * as decks from './decks/engines.js';
import { playDragonsByHand } from './dragons/by-hand.js';
import * as dragons from './dragons/engines.js';
import { batchFor, bestOf, checkWins, stepsOf } from './games.js';
import { type Contender, figure, inTurns, printTable } from './measure.js';

async function compare(title: string, game: typeof dragons, games: number, byHand: Contender): Promise<void> {
  const peers = Object.entries(game.peers).map(([name, engine]) => [
    name,
    stepsOf(engine, batchFor(name, games), game.expected),
  ]);
  const seconds = await inTurns<string>({
    'rollstep step': stepsOf(game.rollstep, 10 * games, game.expected),
    ...(Object.fromEntries(peers) as Record<string, Contender>),
    'hand-written loop': byHand,
  });
  printTable([
    [title, 'µs', 'speed, best boardgame.io = 1', 'speed, best XState = 1', 'cost, hand-written = 1'],
    ...Object.entries(seconds).map(([name, each]) => [
      name,
      figure(each * 1e6),
      figure(bestOf(seconds, 'boardgame.io') / each),
      figure(bestOf(seconds, 'XState') / each),
      figure(each / seconds['hand-written loop']!),
    ]),
  ]);
}

await compare('one dragon round', dragons, 500, () => () => {
  const { wins, steps } = playDragonsByHand(200_000);
  checkWins(wins, 200_000, dragons.expected.winRate);
  return steps;
});
await compare('one deck-builder move', decks, 10, stepsOf(decks.byHand, 1000, decks.expected));
