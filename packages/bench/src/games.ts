import type { Contender } from './measure.js';

/** Sets up a game, and returns a function that plays it to its end. */
export type Engine = (seed: number) => () => { steps: number; won: boolean };

/** A game's true win rate and mean length. An engine that strays from them is not playing the same game. */
export interface Expected {
  readonly winRate: number;
  readonly meanSteps: number;
}

/** Times the steps of that many games. Setting the games up is not timed. */
export function stepsOf(engine: Engine, games: number, expected: Expected): Contender {
  return () => {
    const ready = Array.from({ length: games }, (_, seed) => engine(seed));
    return () => playAll(games, (seed) => ready[seed]!, expected);
  };
}

/** Times that many games, and leaves out their setting up, which is to a peer's advantage. */
export function gamesOf(engine: Engine, games: number, expected: Expected): Contender {
  return () => {
    const play = stepsOf(engine, games, expected)();
    return async () => (await play()) && games;
  };
}

/** A peer's games in a turn. A fast one gets more, since a short turn is mostly spent warming up again. */
export function batchFor(peer: string, games: number): number {
  return peer.startsWith('boardgame.io') ? games : games * (peer === 'XState actor' ? 10 : 3);
}

/** Throws unless the wins are within five standard errors of the rate. */
export function checkWins(wins: number, games: number, winRate: number): void {
  if (Math.abs(wins / games - winRate) <= 5 * Math.sqrt((winRate * (1 - winRate)) / games)) return;
  throw new Error(`Won ${wins} of ${games} games; expected a rate of ${winRate}.`);
}

/** The least time among the ways to run the engine of that name. */
export function bestOf(seconds: Record<string, number>, engine: string): number {
  return Math.min(...Object.keys(seconds).flatMap((name) => (name.startsWith(engine) ? [seconds[name]!] : [])));
}

function playAll(games: number, engine: Engine, { winRate, meanSteps }: Expected): number {
  let [steps, wins] = [0, 0];
  for (let seed = 0; seed < games; seed++) {
    const game = engine(seed)();
    steps += game.steps;
    if (game.won) wins++;
  }
  checkWins(wins, games, winRate);
  if (Math.abs(steps / games / meanSteps - 1) < 0.15) return steps;
  throw new Error(`A game took ${steps / games} steps on average; expected ${meanSteps}.`);
}
