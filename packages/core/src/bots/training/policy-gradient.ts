// Learns to rank actions by policy gradient (Williams, 1992), with a critic (Barto and others, 1983).
//
// Each seat draws its action at random, favouring those that it rates highly. An action's rating rises if the seat then
// scores more than a second network, the critic, expected. The critic reads the same views, and is not kept in the model.
// The ratings estimate no score, so they can tell apart actions whose scores differ very little. They also follow how games
// really end, so they can credit an action whose effect the view soon hides, such as a card that is shuffled into a deck.
import type { Dice } from '../../random/dice.js';
import { successor } from '../../runner/runner.js';
import { Input } from './features.js';
import { type Example, exampleOf, Learner } from './learner.js';
import { blankNetwork, type Sparse } from './network.js';
import { type Brain, readable } from './rater.js';
import type { Method, SelfPlay } from './self-play.js';

/** How fast the bot and its critic learn. */
const PACE = { rate: 0.3, patience: 20_000, replays: 0 };
const CRITIC_PACE = { rate: 0.5, patience: 8000, replays: 2 };

/** An action that is rated this much higher than another, on the scale of the scores, is drawn e times as often. */
const TEMPERATURE = 0.05;

/** How much of a score the bot gives up for more varied play, so that it keeps trying what it has not yet understood. */
const ENTROPY_BONUS = 0.01;

/**
 * An action is credited with each later surprise of the critic, times this share for each decision between them. That is
 * generalised advantage estimation (Schulman and others, 2016).
 */
const TRACE = 0.95;

/** One decision in a game of self-play. */
interface Decision {
  readonly seat: number;
  readonly view: Example;
  readonly actions: readonly Sparse[];
  /** The chance that each action had, and the index of the one that was drawn. */
  readonly chances: readonly number[];
  readonly chosen: number;
  /** The final score that the critic expected, and the part of it that was already settled. */
  readonly expected: number;
  readonly settled: number;
}

/** Trains a network to rate the actions that lead to high scores above the others. */
export class PolicyGradient implements Method {
  readonly learner: Learner;
  private readonly critic = blankNetwork();
  private readonly criticLearner: Learner;
  private readonly input = new Input();
  private readonly decisions: Decision[] = [];

  /** `examples` is how many decisions the network has already learnt from by this method. */
  constructor(
    private readonly selfPlay: SelfPlay,
    private readonly brain: Brain,
    private readonly dice: Dice,
    examples: number,
  ) {
    this.learner = new Learner(brain.network, PACE, dice, examples);
    this.criticLearner = new Learner(this.critic, CRITIC_PACE, dice, 0);
  }

  act(state: unknown, seat: number, actions: readonly unknown[], gameDice: Dice): unknown {
    const chosen = actions.length === 1 ? 0 : this.decide(state, seat, actions);
    return successor(this.selfPlay.live, state, actions[chosen], gameDice, seat);
  }

  /** Works backwards through the game's decisions, teaching the critic the score and the bot each action's advantage. */
  learn(scores: readonly number[]): void {
    const { selfPlay } = this;
    const { scale } = this.brain;
    const [returns, estimates] = [[...scores], [...scores]];
    for (const { seat, view, actions, chances, chosen, expected, settled } of this.decisions.splice(0).reverse()) {
      returns[seat] = selfPlay.discounted(returns[seat]!, settled);
      view.target = (returns[seat] - settled) / scale;
      this.criticLearner.learn(view);
      const advantage = selfPlay.discounted(estimates[seat]!, settled) - expected;
      estimates[seat] = expected + TRACE * advantage;
      this.learner.reinforce(view, actions, gradientOf(chances, chosen, advantage / scale));
    }
  }

  /** Draws an action, notes the decision, and returns the action's index. */
  private decide(state: unknown, seat: number, offered: readonly unknown[]): number {
    const { input, critic, selfPlay } = this;
    const { features, network, scale } = this.brain;
    features.readView(input, readable(selfPlay.runner, selfPlay.live.view(state, seat)), seat, selfPlay.runner.seats);
    const view = exampleOf(input);
    const actions = offered.map((action) => {
      input.count = 0;
      features.readAction(input, action);
      return exampleOf(input);
    });
    network.reserve(features.size);
    critic.reserve(features.size);
    network.setBase(view);
    const chances = softmax(actions.map((action) => network.rateWith(action) / TEMPERATURE));
    const chosen = draw(chances, this.dice);
    const settled = selfPlay.settled(state, seat);
    this.decisions.push({
      seat,
      view,
      actions,
      chances,
      chosen,
      expected: settled + scale * critic.rate(view),
      settled,
    });
    return chosen;
  }
}

/** Turns numbers into chances that are in proportion to their exponentials. */
function softmax(logits: readonly number[]): number[] {
  const largest = logits.reduce((most, logit) => Math.max(most, logit));
  const weights = logits.map((logit) => Math.exp(logit - largest));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** Draws an index, each with its own chance. */
function draw(chances: readonly number[], dice: Dice): number {
  let left = dice.int(0, 2 ** 30 - 1) / 2 ** 30;
  let index = 0;
  while (index < chances.length - 1 && (left -= chances[index]!) >= 0) index++;
  return index;
}

/** Returns how each action's rating should change: towards the chosen one by its advantage, and a little towards evenness. */
function gradientOf(chances: readonly number[], chosen: number, advantage: number): number[] {
  const surprises = chances.map((chance) => (chance > 0 ? -Math.log(chance) : 0));
  const entropy = chances.reduce((sum, chance, index) => sum + chance * surprises[index]!, 0);
  const clipped = Math.max(-1, Math.min(1, advantage));
  return chances.map(
    (chance, index) =>
      clipped * (Number(index === chosen) - chance) + ENTROPY_BONUS * chance * (surprises[index]! - entropy),
  );
}
