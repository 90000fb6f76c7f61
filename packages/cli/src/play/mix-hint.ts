// The hint in a game with hidden information.
import { createRng, type Game, type Policy } from 'rollstep';
import type { Equilibrium } from 'rollstep/analysis';
import type { Opening } from 'rollstep/internal';
import { choose, type Match } from 'rollstep/replay';
import { codeOf } from '../failure.js';
import { equilibriumFor } from '../input/equilibria.js';
import { percent } from '../output/figures.js';
import { table } from '../output/table.js';
import { messageOf } from '../usage-error.js';

const PATIENCE_SECONDS = 15;
const MOST_SHOWN = 50;

/** Makes the function that tells how an equilibrium plays. It is asked as a bot is, so it knows only what the seat has seen. */
export function createMixHints(
  game: Game,
  nameOf: (action: unknown) => string,
): (match: Match, seat: number) => string {
  let solved: Equilibrium | string | undefined;

  return (match, seat) => {
    if (!game.actors(match.state).includes(seat)) return 'There is no hint out of turn.';
    solved ??= solveOrExcuse(game);
    if (typeof solved === 'string') return solved;
    try {
      const mix = mixOf(solved.policy, match, seat).toSorted((a, b) => b.chance - a.chance);
      const shown = mix.slice(0, MOST_SHOWN).filter(({ chance }, at) => at === 0 || chance >= 0.0005);
      const rows = shown.map(({ action, chance }) => [nameOf(action), percent(chance, 1)]);
      const rest = mix.length > MOST_SHOWN ? [`These are the likeliest ${shown.length} of ${mix.length}.`] : [];
      const player = solved.converged ? 'an equilibrium' : 'the best strategy found, which is no equilibrium,';
      return [`Hint: how often ${player} plays each action, knowing what you know`, table(rows), ...rest].join('\n');
    } catch (thrown) {
      if (codeOf(thrown) !== 'invalid-argument') throw thrown;
      return `There is no hint. ${messageOf(thrown)}`;
    }
  };
}

function solveOrExcuse(game: Game): Equilibrium | string {
  try {
    const solved = equilibriumFor(game, 1000 * PATIENCE_SECONDS);
    if (solved.converged || solved.iterations > 0) return solved;
    return `There are no hints: ${game.id} is too large to solve in ${PATIENCE_SECONDS} seconds.`;
  } catch (thrown) {
    const code = codeOf(thrown);
    if (code !== 'unsolvable' && code !== 'too-many-branches') throw thrown;
    return `There are no hints, since a fair one needs the whole game solved. ${messageOf(thrown)}`;
  }
}

/** A strategy makes one weighted draw at most, so its mix is found by giving that draw each of its values. */
function mixOf(strategy: Policy, match: Match, seat: number): Opening['mix'] {
  const mix: Opening['mix'][number][] = [];
  const survey: Policy = (view, context) => {
    let weights: readonly number[] = [1];
    for (let index = 0; index < weights.length; index++) {
      const weighted = (offered: readonly number[]): number => {
        weights = offered;
        return index;
      };
      const action = strategy(view, { ...context, dice: { ...context.dice, weighted } });
      mix.push({ action, chance: weights[index]! / weights.reduce((a, b) => a + b) });
    }
    return mix[0]!.action;
  };
  choose(match, survey, createRng('hint'), { seat });
  return mix;
}
