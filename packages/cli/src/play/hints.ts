// The hint that a player gets by typing `?`. In a game without hidden information it rates each action. In a game with
// hidden information it shows how often an equilibrium plays each action, or else what tree search would play.
import { createRng, type Game, type Policy } from 'rollstep';
import { type Equilibrium, treeSearch } from 'rollstep/analysis';
import { createAdviser, type Opening, warningsOf } from 'rollstep/internal';
import { choose, type Match } from 'rollstep/replay';
import { codeOf, messageOf } from '../failure.js';
import type { GameModule } from '../input/game-module.js';
import { canSearch, equilibriumFor } from '../input/policy.js';
import { percent, showScore } from '../output/figures.js';
import { table } from '../output/table.js';
import { warn } from '../output/terminal.js';

/** How long the solver may work on a hint before simulation takes over. */
const SOLVER_TIMEOUT_MS = 3000;
const MAX_SIMULATED_ACTIONS = 500;
const MAX_ACTIONS_SHOWN = 50;

/**
 * Returns a function that gives the hint for a seat. A hint never looks at the match's dice, so it cannot reveal future
 * rolls.
 */
export function createHints(
  game: Game,
  module: GameModule,
  nameOf: (action: unknown) => string,
): (match: Match, seat: number) => string {
  if (game.hidden) return createHiddenHints(game, module, nameOf);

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
    deadline = performance.now() + SOLVER_TIMEOUT_MS;
    const choices = game.actions(state).length;
    const ratings = choices > MAX_SIMULATED_ACTIONS ? adviser.solved(state) : adviser.rate(state);
    if (!ratings)
      return `There is no hint: the solver did not finish, and ${choices} actions are too many to simulate.`;
    const { exact, actions, cutOff } = ratings;
    const rest =
      actions.length > MAX_ACTIONS_SHOWN ? [`These are the best ${MAX_ACTIONS_SHOWN} of ${actions.length}.`] : [];
    const rows = actions
      .slice(0, MAX_ACTIONS_SHOWN)
      .map(({ action, score }) => [nameOf(action), exact ? show(score, 4) : `about ${show(score, 0)}`]);
    const unfinished = cutOff
      ? [`Up to ${Math.ceil(100 * cutOff)}% of an action's games were cut off unfinished, so these may be far out.`]
      : [];
    adviser.warnings().forEach(warn);
    // The warnings are repeated in the hint itself, because a screen that redraws in place erases what was written to
    // stderr.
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

const EQUILIBRIUM_TIMEOUT_SECONDS = 15;
const MAX_MIX_SHOWN = 50;

/**
 * Returns a function that shows an equilibrium's mixed strategy for a seat. The equilibrium is consulted in the same
 * way as a bot, so it knows only what the seat has seen. Where no equilibrium can help, tree search does, if it can
 * play the game.
 */
function createHiddenHints(
  game: Game,
  module: GameModule,
  nameOf: (action: unknown) => string,
): (match: Match, seat: number) => string {
  let solved: Equilibrium | string | undefined;

  return (match, seat) => {
    if (!game.actors(match.state).includes(seat)) return 'There is no hint out of turn.';
    const searchOr = (refusal: string): string =>
      canSearch(module) ? searchHint(match, seat, module, nameOf) : refusal;
    solved ??= equilibriumOrReason(game);
    if (typeof solved === 'string') return searchOr(solved);
    try {
      const mix = mixOf(solved.policy, match, seat).toSorted((a, b) => b.chance - a.chance);
      const shown = mix.slice(0, MAX_MIX_SHOWN).filter(({ chance }, at) => at === 0 || chance >= 0.0005);
      const rows = shown.map(({ action, chance }) => [nameOf(action), percent(chance, 1)]);
      const rest = mix.length > MAX_MIX_SHOWN ? [`These are the likeliest ${shown.length} of ${mix.length}.`] : [];
      const player = solved.converged ? 'an equilibrium' : 'the best strategy found, which is no equilibrium,';
      return [`Hint: how often ${player} plays each action, knowing what you know`, table(rows), ...rest].join('\n');
    } catch (thrown) {
      if (codeOf(thrown) !== 'invalid-argument') throw thrown;
      return searchOr(`There is no hint. ${messageOf(thrown)}`);
    }
  };
}

/** Says what tree search would play. It searches states that it makes up from the seat's view, and so tells no secret. */
function searchHint(match: Match, seat: number, { sample }: GameModule, nameOf: (action: unknown) => string): string {
  const deadline = performance.now() + SOLVER_TIMEOUT_MS;
  const search = treeSearch(match.game, { sample, shouldStop: () => performance.now() >= deadline });
  try {
    const action = choose(match, search, createRng('hint'), { seat });
    warningsOf(search).forEach(warn);
    return `Hint: what a short search would play, knowing what you know\n${nameOf(action)}`;
  } catch (thrown) {
    // A sampler may fail to find a state, and a match must not end for want of a hint.
    if (!codeOf(thrown)) throw thrown;
    return `There is no hint. ${messageOf(thrown)}`;
  }
}

/** Returns the game's equilibrium, or a message that explains why there are no hints. */
function equilibriumOrReason(game: Game): Equilibrium | string {
  try {
    const solved = equilibriumFor(game, 1000 * EQUILIBRIUM_TIMEOUT_SECONDS);
    if (solved.converged || solved.iterations > 0) return solved;
    return `There are no hints: ${game.id} is too large to solve in ${EQUILIBRIUM_TIMEOUT_SECONDS} seconds.`;
  } catch (thrown) {
    const code = codeOf(thrown);
    if (code !== 'unsolvable' && code !== 'too-many-branches') throw thrown;
    return `There are no hints, since a fair one needs the whole game solved. ${messageOf(thrown)}`;
  }
}

/**
 * Finds the probability with which a strategy plays each action. A strategy makes at most one weighted draw, so it is
 * called once for each outcome of that draw.
 */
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
