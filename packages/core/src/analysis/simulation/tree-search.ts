import { badOption } from '../../engine/check-option.js';
import type { Game, GameTypes, Policy, PolicyContext } from '../../engine/game.js';
import { aCount, aFunction, aPolicy, atLeast, checkOptions, optional, orNone } from '../../engine/options.js';
import { type Policies, seatPolicies } from '../../engine/policies.js';
import { randomPolicy } from '../../engine/random-policy.js';
import { runnerOf } from '../../engine/runner.js';
import { copy } from '../../json/copy.js';
import { createRng } from '../../random/rng.js';
import { search } from './search.js';

/** Makes up a whole state that fits what a seat can see. */
export type Sampler<T extends GameTypes = GameTypes> = (view: T['view'], context: PolicyContext<T>) => T['state'];

/** How long `treeSearch` searches, and how it plays games out. */
export interface TreeSearchOptions<T extends GameTypes = GameTypes> {
  /** How many games are played out for each decision. Default 1,000. */
  readonly iterations?: number | undefined;
  /** Asked between iterations, with the number done for this decision. Return `true` to choose at once, as when time is up. */
  readonly shouldStop?: ((iterations: number) => boolean) | undefined;
  /** How they are played beyond the tree. Default: at random. */
  readonly rollout?: Policies<T> | undefined;
  /** Needed for a game with hidden information. */
  readonly sample?: Sampler<T> | undefined;
  /** How much an action that has been tried little is favoured. Default 0.7. */
  readonly exploration?: number | undefined;
  /** A game that is played out is cut off after this many steps. Default 500. */
  readonly maxSteps?: number | undefined;
}

/** A policy that plays by Monte Carlo tree search, for any number of seats. It sees only its view and its own dice. */
export function treeSearch<T extends GameTypes>(game: Game<T>, options: NoInfer<TreeSearchOptions<T>> = {}): Policy<T> {
  let runner = runnerOf(game);
  const expected = {
    iterations: optional(aCount(1)),
    shouldStop: orNone(aFunction),
    rollout: optional(aPolicy),
    sample: orNone(aFunction),
    exploration: optional(atLeast(0)),
    maxSteps: optional(aCount(1)),
  };
  checkOptions('treeSearch', options, expected, arguments[2]);
  const { iterations = 1000, shouldStop, rollout = randomPolicy, sample, exploration = 0.7, maxSteps = 500 } = options;
  if (runner.hidden && !sample) {
    throw badOption(
      `${game.id} has hidden information, so tree search's sample`,
      'a function that makes a state from a view',
      sample,
    );
  }

  const codec = runner.createCodec();

  const policy: Policy<T> = (view, context) => {
    const { actions, config, dice, seat } = context;
    if (actions.length === 1) return actions[0];
    // The config is the one in play, so that one policy serves every point of a sweep.
    if (config !== runner.config) runner = runnerOf(game, config);
    return search(runner, {
      actions,
      seat: runner.namesSeats || sample ? seat : runner.actor(view),
      codec,
      iterations,
      shouldStop,
      exploration,
      maxSteps,
      rollouts: seatPolicies<T>(runner, rollout),
      rng: createRng(dice.int(0, 2 ** 32 - 1, 'tree search')),
      start: (own) => (sample ? sample(copy(view), { ...context, actions: copy(actions), dice: own }) : view),
      isKnown: !sample,
    });
  };
  // A run knows a policy by its source, and a search that may be stopped must not pass for one of a fixed length.
  return shouldStop ? (view, context) => policy(view, context) : policy;
}
