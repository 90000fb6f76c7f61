// The long jobs of the inspector, each of which gets a thread of its own: the odds of a state's actions, and the check.
import { createRng, type Game } from 'rollstep';
import { createAdviser, createNarrator, rulesOf } from 'rollstep/internal';
import { reportText } from '../commands/check.js';
import type { GameModule } from '../input/game-module.js';
import { count, percent, showScore } from '../output/figures.js';
import type { Move } from './frames.js';
import { placeOfInvariant, problemAt, problemOf } from './problem.js';
import type { Check, Odds } from './protocol.js';

const SOLVER_TIMEOUT_MS = 10_000;

/** The estimate shares about this many games among the actions, and gives each from 20 to 1,000. */
const SIMULATED_GAMES = 3000;

/** Rates a state's actions by simulation, or with the solver. Returns `undefined` where the solver has no answer. */
export function oddsOf(
  game: Game,
  module: GameModule,
  state: unknown,
  method: 'estimated' | 'solved',
): Odds | undefined {
  if (method === 'solved' && (game.hidden || game.seats > 2)) return undefined;
  const policies = Object.values(module.policies);
  const games = Math.max(20, Math.min(1000, Math.floor(SIMULATED_GAMES / game.actions(state).length)));
  const deadline = performance.now() + SOLVER_TIMEOUT_MS;
  const onProgress = (): boolean => performance.now() < deadline;
  const adviser = createAdviser(game, { tolerance: 1e-7, onProgress, policies, games, rng: createRng('odds') });
  const ratings = adviser[method](state);
  if (!ratings) return undefined;

  // The solver gives seat 0's score. Where it may follow the estimate, the estimate keeps to that, so as not to flip.
  const scorer = game.hidden || game.seats > 2 ? game.actor(state) : 0;
  const { exact, actorScores, cutOff } = ratings;
  const actions = ratings.actions.map(({ action, score }, at) => ({
    action,
    score: scorer === 0 ? score : actorScores![at]!,
  }));
  const isChance = game.scoreRange[0] === 0 && game.scoreRange[1] === 1;
  const show = (score: number): string => {
    if (!isChance) return showScore(score, exact ? 5 : 2);
    return exact ? exactChance(score) : percent(score, 0);
  };
  const subject = `${game.seats > 1 ? `Seat ${scorer}'s` : 'The'} ${isChance ? 'chance to win' : 'expected score'}`;
  const players = policies.length > 0 ? "the game's policies" : 'random play';
  const basis = exact ? 'exact, with best play' : `estimated from ${count(games, 'game')} an action, with ${players}`;
  const knowledge = game.hidden ? ' These games start from the whole state, with secrets that no one seat knows.' : '';
  const nameOf = createNarrator(game, module.text).action;
  return {
    status: 'ready',
    seat: game.actor(state),
    exact,
    caption: `${subject}: ${basis}.${knowledge}`,
    actions: actions.map(({ action, score }) => ({
      action,
      name: nameOf(action),
      score,
      words: `${exact ? '' : 'about '}${show(score)}`,
    })),
    warnings: [
      ...adviser.warnings(),
      ...(cutOff
        ? [`Up to ${Math.ceil(100 * cutOff)}% of an action's games were cut off, so these may be far out.`]
        : []),
    ],
  };
}

/** Writes an exact chance, and never rounds it to a certainty or an impossibility. */
function exactChance(chance: number): string {
  if (chance > 0.999999 && chance < 1) return 'over 99.9999%';
  return chance > 0 && chance < 0.000001 ? 'under 0.0001%' : percent(chance, 4);
}

/** Runs `checkGame`. A failure comes with the moves of its game, in which every draw is forced. */
export async function checkOf(game: Game, { secrets, reveals }: GameModule): Promise<{ check: Check; moves?: Move[] }> {
  const { CheckFailure, checkGame } = await import('rollstep/testing');
  try {
    return { check: { status: 'passed', report: reportText(game.id, checkGame(game, { secrets, reveals })) } };
  } catch (thrown) {
    if (!(thrown instanceof CheckFailure)) throw thrown;
    const { invariants } = rulesOf(game);
    const { law, message, setup, steps } = thrown;
    const place =
      problemOf(thrown).place ?? (Object.hasOwn(invariants, law) ? placeOfInvariant(invariants[law]!) : undefined);
    const moves = steps.map(({ seat = null, action, draws }) => ({ seat, action, forced: draws }));
    return {
      check: { status: 'failed', problem: problemAt(message, place), canOpen: true },
      moves: [{ seat: null, action: null, forced: setup }, ...moves],
    };
  }
}
