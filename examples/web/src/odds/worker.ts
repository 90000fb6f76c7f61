import { createRng, type Game } from 'rollstep';
import { estimate, type Solution, solve } from 'rollstep/analysis';
import { entryOf } from '../games.js';

export type Method = 'solve' | 'simulate';

/** The game comes once, and then one state at a time. */
export type Request =
  { readonly id: string; readonly config: unknown; readonly method: Method } | { readonly state: unknown };

/** The chance to win after each action, by the action's name. The solver gives `null` where it does not converge. */
export type Chances = Readonly<Record<string, number>> | null;

const TOLERANCE = 1e-9;

let game: Game;
let method: Method;
let solution: Solution | undefined;

function solved(state: unknown): [unknown, number][] | null {
  solution ??= solve(game, { from: state, tolerance: TOLERANCE, maxStates: entryOf(game.id).maxStates });
  const advice = solution.advise(state);
  if (advice.every(({ score }) => score.upper - score.lower <= TOLERANCE))
    return advice.map(({ action, score }) => [action, score.lower]);
  // Its budget is spent. A later state may be small enough for a fresh one.
  solution = undefined;
  return null;
}

function simulated(state: unknown): [unknown, number][] {
  const policies = Object.values(entryOf(game.id).policies);
  return estimate(game, state, { policies, games: 400, rng: createRng('odds') }).map(({ action, score }) => [
    action,
    score,
  ]);
}

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if ('id' in data) {
    game = entryOf(data.id).game.configure(data.config);
    method = data.method;
    return;
  }
  const rated = method === 'solve' ? solved(data.state) : simulated(data.state);
  const chances: Chances =
    rated && Object.fromEntries(rated.map(([action, chance]) => [entryOf(game.id).text.action!(action), chance]));
  postMessage(chances);
});
