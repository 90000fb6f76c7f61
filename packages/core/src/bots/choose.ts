// Lets a bot choose a move in a live match. A bot is a policy, which sees only what its seat can see.

import { RollstepError } from '../api/errors.js';
import type { Game, GameTypes, PolicyContext, SeenMoment } from '../game/game.js';
import { frozenCopy } from '../json/copy.js';
import { stepsPlayed } from '../match/history.js';
import { type Match, openMatch } from '../match/match.js';
import { seatHistory } from '../match/timeline.js';
import { type Dice, roll } from '../random/dice.js';
import { derive, type Rng } from '../random/rng.js';
import { type Policies, requireActions, seatPolicies, validateChoice } from '../runner/policies.js';
import { markPartialIf } from '../runner/policy-context.js';
import { aNumber, checkOptions, optional } from '../validation/options.js';

const OPTIONS = { seat: optional(aNumber) };

/**
 * Asks a policy for its move in a match, and returns the action without playing it. The policy's dice are derived from
 * `rng` and the number of steps since the game's true start, so pass the same `rng` at every step. The option `seat`
 * says which seat is choosing, and its default is the lowest seat that can act. Throws `illegal-action` if that seat
 * cannot act, or if the policy chooses an illegal action.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { dragon, policies } from 'rollstep/dragon';
 * import { choose, startMatch } from 'rollstep/replay';
 *
 * const match = startMatch(dragon, createRng(1));
 * console.log(choose(match, policies.attack, createRng(2)).type); // attack
 * ```
 */
export function choose<T extends GameTypes>(
  match: Match<T>,
  policy: NoInfer<Policies<T>>,
  rng: Rng,
  options: { readonly seat?: number | undefined } = {},
): T['action'] {
  const { game, history } = openMatch(match);
  const { rules } = history;
  const { state } = history.latest;
  const policies = seatPolicies(rules, policy);
  const actors = game.actors(state);
  const { seat = actors[0] } = checkOptions('choose', options, OPTIONS, undefined, false);
  if (seat === undefined || !actors.includes(seat)) {
    const cause =
      actors.length > 0
        ? `It is the turn of seat ${actors.join(' and seat ')}, not of seat ${seat}`
        : 'The game is over';
    throw new RollstepError('illegal-action', `${cause}, so there is no move to choose.`);
  }

  // Seats that choose at the same step must not roll alike, or two bots would always tie at rock, paper, scissors.
  const stepRng = derive(rng, stepsPlayed(history));
  const [action] = roll(seat === actors[0] ? stepRng : derive(stepRng, seat), (dice) =>
    policies[seat]!(game.view(state, seat), policyContextOf(match as Match, seat, dice)),
  );
  validateChoice(rules, state, seat, action);
  return frozenCopy(action);
}

const gamesOfContexts = new WeakMap<PolicyContext, Game>();

/** Returns the game of the match for which `policyContextOf` made a context, so that another thread can load its rules. */
export function gameOfContext(context: PolicyContext): Game {
  return gamesOfContexts.get(context)!;
}

/** Makes the context that a policy gets when it chooses for a seat that may act in a match. */
export function policyContextOf(match: Match, seat: number, dice: Dice): PolicyContext {
  const { game, history } = openMatch(match);
  let actions: readonly unknown[] | undefined;
  let seen: readonly SeenMoment[] | undefined;
  const context: PolicyContext = {
    get actions() {
      return (actions ??= frozenCopy(requireActions(history.rules, history.latest.state, seat)));
    },
    dice,
    config: game.config,
    seat,
    history: markPartialIf(!!history.origin, () => (seen ??= seatHistory(history, seat))),
  };
  gamesOfContexts.set(context, game);
  return context;
}
