import { createRng, type Game } from 'rollstep';
import { createAdviser } from 'rollstep/internal';
import type { Match } from 'rollstep/replay';
import type { GameModule } from '../input/game-module.js';
import { percent, showScore } from '../output/figures.js';
import { table } from '../output/table.js';
import { warn } from '../output/terminal.js';
import { createMixHints } from './mix-hint.js';

/** How long the solver may work on a hint before simulation takes over. */
const PATIENCE_MS = 3000;
const MOST_SIMULATED = 500;
const MOST_SHOWN = 50;

/** Makes the function that rates a state's actions. It never sees the match's dice. */
export function createHints(
  game: Game,
  module: GameModule,
  nameOf: (action: unknown) => string,
): (match: Match, seat: number) => string {
  if (game.hidden) return createMixHints(game, nameOf);

  let deadline = 0;
  const policies = Object.values(module.policies);
  const adviser = createAdviser(game, {
    tolerance: 1e-7,
    onProgress: () => performance.now() < deadline,
    policies,
    games: 1000,
    rng: createRng('hint'),
  });

  const isChance = game.scoreRange[0] === 0 && game.scoreRange[1] === 1;
  const show = (score: number, decimals: number): string =>
    isChance ? percent(score, decimals) : showScore(score, Math.max(2, decimals + 1));
  const subject = `${game.seats > 1 ? "seat 0's " : ''}${isChance ? 'chance to win' : 'expected score'}`;
  const simulated = `simulated with ${policies.length > 0 ? "the game's policies" : 'random play'}`;

  return ({ state }, seat) => {
    if (seat !== game.actor(state))
      return `There is a hint only for the lowest seat that may act: seat ${game.actor(state)}.`;
    deadline = performance.now() + PATIENCE_MS;
    const choices = game.actions(state).length;
    const ratings = choices > MOST_SIMULATED ? adviser.solved(state) : adviser.rate(state);
    if (!ratings)
      return `There is no hint: the solver did not finish, and ${choices} actions are too many to simulate.`;
    const { exact, actions, cutOff } = ratings;
    const rest = actions.length > MOST_SHOWN ? [`These are the best ${MOST_SHOWN} of ${actions.length}.`] : [];
    const rows = actions
      .slice(0, MOST_SHOWN)
      .map(({ action, score }) => [nameOf(action), exact ? show(score, 4) : `about ${show(score, 0)}`]);
    const unfinished = cutOff
      ? [`Up to ${Math.ceil(100 * cutOff)}% of an action's games were cut off unfinished, so these may be far out.`]
      : [];
    adviser.warnings().forEach(warn);
    // A screen that redraws in place wipes what stderr shows.
    const repeated = module.text.keys ? adviser.warnings() : [];
    return [
      `Hint: ${subject}, ${exact ? 'with best play' : simulated}`,
      table(rows),
      ...rest,
      ...unfinished,
      ...repeated,
    ].join('\n');
  };
}
