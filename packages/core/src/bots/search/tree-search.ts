// The policy `treeSearch`: its options, its warnings, and which method decides a move. It assumes that each seat
// maximises its own score. search.ts plays games out and grows the tree, halving.ts improves on a rollout policy,
// samples.ts makes up states where there are secrets, and proofs.ts proves wins and losses.

import type { Game, GameTypes, Policy, PolicyContext } from '../../game/game.js';
import { copy } from '../../json/copy.js';
import { nameCall } from '../../random/call.js';
import { DerivedDice } from '../../random/derived-dice.js';
import type { Dice } from '../../random/dice.js';
import { shuffleCall } from '../../random/draws/shuffle.js';
import { createRng, derive } from '../../random/rng.js';
import { Playout } from '../../runner/playout.js';
import { type Policies, randomPolicy, seatPolicies, warningsOf, withWarnings } from '../../runner/policies.js';
import { playoutRunnerOf, type Runner, runnerOf } from '../../runner/runner.js';
import {
  aCount,
  aFunction,
  aPolicy,
  atLeast,
  badOption,
  checkOptions,
  optional,
  orNone,
} from '../../validation/options.js';
import { improveOn } from './halving.js';
import { Samples } from './samples.js';
import { Search } from './search.js';

/** Makes up a full state that is consistent with what a seat can see. The literature calls this a determinisation. */
export type Sampler<T extends GameTypes = GameTypes> = (view: T['view'], context: PolicyContext<T>) => T['state'];

/** How long `treeSearch` searches, and how it plays games out. */
export interface TreeSearchOptions<T extends GameTypes = GameTypes> {
  /** How many games are played out for each decision. Default 1,000. */
  readonly iterations?: number | undefined;
  /**
   * Called between iterations, with the number done for this decision. Return `true` to choose at once, as when time is
   * up. By default the search does not stop early.
   */
  readonly shouldStop?: ((iterations: number) => boolean) | undefined;
  /**
   * The policy, or one for each seat, that plays a game on once it has left the search tree. The search keeps this
   * policy's own action unless it finds a better one. Default `randomPolicy`.
   */
  readonly rollout?: Policies<T> | undefined;
  /**
   * Makes up the states that playouts start from. A game with hidden information needs it. The default is the game's
   * `hidden.sample`, which every script with secrets has.
   */
  readonly sample?: Sampler<T> | undefined;
  /** The exploration constant of UCB1. A higher value favours actions that have been tried less. Default 0.7. */
  readonly exploration?: number | undefined;
  /** A game that is played out is cut off after this many steps. Default 500. */
  readonly maxSteps?: number | undefined;
}

/**
 * Returns a policy that plays by Monte Carlo tree search, for any number of seats. The policy sees only its seat's
 * view, and draws only from its own dice.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { treeSearch } from 'rollstep/analysis';
 * import { dragon } from 'rollstep/dragon';
 * import { choose, play, startMatch } from 'rollstep/replay';
 *
 * const bot = treeSearch(dragon, { iterations: 100 });
 * const match = startMatch(dragon, createRng(1));
 * console.log(play(match, choose(match, bot, createRng(2))).ok); // true
 * ```
 */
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
  if (runner.hidden && !sample && !runner.sample) {
    throw badOption(
      `${game.id} has hidden information and no hidden.sample, so tree search's sample`,
      'a function that makes a state from a view',
      sample,
    );
  }

  let playoutRunner = playoutRunnerOf(runner);
  const codec = runner.createCodec();
  const seesState = !runner.hidden && !sample;
  let mayWarnOfShuffle = seesState;

  function decide(view: unknown, context: PolicyContext): unknown {
    const { actions, config, dice } = context;
    if (actions.length === 1) return actions[0];
    // The search uses the config of the game in play, so that one policy serves every point of a sweep.
    if (config !== runner.config) {
      runner = runnerOf(game, config);
      playoutRunner = playoutRunnerOf(runner);
      lookForShuffle();
    }
    const seat = runner.namesSeats || !seesState ? context.seat : runner.actor(view);
    const rng = createRng(dice.int(0, 2 ** 32 - 1, 'tree search'));
    const rollouts = seatPolicies<T>(runner, rollout);
    const search = new Search(runner, playoutRunner, {
      view,
      actions,
      seat,
      samples: seesState ? undefined : new Samples(runner, sample as Sampler | undefined, view, context, rng),
      rollouts,
      rng,
      codec,
      watch: watchShuffles,
      iterations,
      shouldStop,
      exploration,
      maxSteps,
    });
    const own = rollouts[seat]!;
    if (own === randomPolicy) return search.byConfidenceBounds();
    const ownDice = new DerivedDice(derive(rng, 'own action')).dice;
    return improveOn(search, own(copy(view), { ...context, seat, actions: copy(actions), dice: ownDice }));
  }

  /** Returns the same dice, except that a shuffle marks the policy with a warning. */
  function watchShuffles(dice: Dice): Dice {
    if (!mayWarnOfShuffle) return dice;
    const shuffle: Dice['shuffle'] = (items, label) => {
      const shuffled = dice.shuffle(items, label);
      if (mayWarnOfShuffle && items.length > 1) {
        mayWarnOfShuffle = false;
        withWarnings(policy, [shuffleWarning(runner, nameCall(shuffleCall(items, label)))]);
      }
      return shuffled;
    };
    return { ...dice, shuffle };
  }

  /** Plays one game at random from its setup, since a search meets only the shuffles that are still to come. */
  function lookForShuffle(): void {
    if (!mayWarnOfShuffle) return;
    const dice = watchShuffles(new DerivedDice(createRng(0)).dice);
    const playout = new Playout(playoutRunner, seatPolicies(runner, randomPolicy), dice, dice);
    try {
      playout.begin(playoutRunner.start(dice));
      playout.playOn(maxSteps);
    } catch {
      // Nobody asked for this game. A broken rule is reported by the game or the search that runs into it.
    }
  }

  /** Repeats the warnings of the rollout policies, which may gain some as they play. */
  const inheritWarnings = (): unknown => withWarnings(policy, [rollout].flat().flatMap(warningsOf));

  const searching: Policy = (view, context) => {
    const action = decide(view, context);
    inheritWarnings();
    return action;
  };
  // A simulation identifies a policy by its source text. The wrapper keeps a search that may stop early from being
  // mistaken for a search of fixed length.
  const policy: Policy = shouldStop ? (view, context) => searching(view, context) : searching;
  inheritWarnings();
  lookForShuffle();
  return policy;
}

function shuffleWarning({ id }: Runner, call: string): string {
  return (
    `${id} calls ${call} and has no hidden, so tree search sees whatever the state keeps of the shuffled order. ` +
    'If a player could not, keep the deck as a pile and draw from it with take or deal.'
  );
}
