import { createRng, derive, roll } from '../packages/core/src/index.js';
import { play, startMatch } from '../packages/core/src/replay.js';
import { scriptedInit, scriptedStep } from '../packages/core/src/testing/index.js';

/** A match played to its end, or to `maxSteps`, by a policy or else at random. */
export function playOut(
  game,
  seed,
  { policy = (_, { dice, actions }) => dice.pick(actions), maxSteps = 500, algorithm } = {},
) {
  let match = startMatch(game, createRng(seed, { algorithm }));
  while (!game.outcome(match.state) && match.length < maxSteps) {
    const { state } = match;
    const [action] = roll(derive(createRng(seed), match.length), (dice) =>
      policy(state, { dice, actions: game.actions(state), config: game.config }),
    );
    match = play(match, action).match;
  }
  return match;
}

/** The last state of a playthrough. */
export const endOf = (game, { setup, steps }) =>
  steps.reduce((at, { action, draws }) => scriptedStep(game, at.state, action, draws), scriptedInit(game, setup)).state;
