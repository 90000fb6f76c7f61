// Decides which method trains a bot, by letting the methods compete.
//
// Temporal differences are the quicker in most games, and train every game that has no secrets. With secrets, policy
// gradient sometimes ends far stronger, and only play can tell when. So after an opening, training goes on in rounds, each
// twice as long as the last. The leader trains for most of a round, a challenger trains by the other method for a small
// part of it, and then the two play a match. A clear winner leads the next round. The model is always the leader's.
import type { DerivedDice } from '../../random/derived-dice.js';
import type { Dice } from '../../random/dice.js';
import { type Runner, successor } from '../../runner/runner.js';
import { brainOf, type Model, type Weights, writeModel } from './model.js';
import { PolicyGradient } from './policy-gradient.js';
import { type Brain, Rater } from './rater.js';
import { type Method, type Players, SelfPlay } from './self-play.js';
import { TemporalDifference } from './temporal-difference.js';

/**
 * The opening and the first round have this many games. The challenger starts as a copy of the leader, since policy
 * gradient from nothing may never find out how to score, and settle for a draw.
 */
const [OPENING, FIRST_ROUND] = [500, 2000];

/** The shares of a round that go to the challenger and to the match. The match must get an even number of games. */
const [CHALLENGER_SHARE, MATCH_SHARE] = [0.17, 0.08];

/** A network, and the method that trains it. */
interface Trainee {
  readonly brain: Brain;
  readonly method: Method;
}

/** Trains a bot one game at a time. */
export class Contest {
  private readonly selfPlay: SelfPlay;
  private leader: Trainee;
  /** How many games the bot has been trained on in all. */
  private games: number;

  constructor(
    private readonly runner: Runner,
    private readonly start: Weights,
    private readonly dice: Dice,
    private readonly gameDice: DerivedDice,
  ) {
    this.selfPlay = new SelfPlay(runner, start.survey);
    this.games = start.games;
    this.leader = this.traineeOf(start, start.isRanking === true, start.games * start.survey.decisions);
  }

  /** Plays games without end, and yields the scores of each. */
  *play(): Generator<readonly number[], never> {
    yield* this.train(this.leader, this.runner.hidden ? OPENING : Infinity);
    let challenger: Trainee | undefined;
    for (let length = FIRST_ROUND; ; length *= 2) {
      const [challengerGames, matchGames] = [Math.round(CHALLENGER_SHARE * length), Math.round(MATCH_SHARE * length)];
      yield* this.train(this.leader, length - challengerGames - matchGames);
      challenger ??= this.traineeOf(this.model(), !(this.leader.method instanceof PolicyGradient), 0);
      yield* this.train(challenger, challengerGames);

      const match = new Match(this.selfPlay, [this.model(), this.model(challenger)]);
      for (let game = 0; game < matchGames; game++) {
        // Each pair of games has the same dice, which takes most of the luck out of the match.
        this.gameDice.begin(this.games - (game % 2));
        yield this.selfPlay.play(match, this.gameDice.dice, this.games++);
      }
      if (match.isChallengerAhead) [this.leader, challenger] = [challenger, this.leader];
    }
  }

  /** Packs what a trainee has learnt so far. */
  model({ brain, method }: Trainee = this.leader): Model {
    const { runner, games, start } = this;
    const isRanking = method instanceof PolicyGradient;
    return writeModel(runner, { games, survey: start.survey, isRanking }, brain.features, method.learner.weights());
  }

  private *train({ method }: Trainee, games: number): Generator<readonly number[]> {
    for (let game = 0; game < games; game++) {
      // A model that goes on training under the same Rng must not meet the same dice again.
      this.gameDice.begin(this.games);
      yield this.selfPlay.play(method, this.gameDice.dice, this.games++);
    }
  }

  private traineeOf(weights: Weights, isRanking: boolean, examples: number): Trainee {
    const brain = brainOf(weights);
    const method = new (isRanking ? PolicyGradient : TemporalDifference)(this.selfPlay, brain, this.dice, examples);
    return { brain, method };
  }
}

/** The leader and the challenger at their best. They take every other seat, and change places after each game. */
class Match implements Players {
  /** For each pair of games, how much more the challenger scored than the leader. */
  private readonly leads: number[] = [];
  private games = 0;
  private readonly raters: readonly Rater[];

  constructor(
    private readonly selfPlay: SelfPlay,
    models: readonly [leader: Model, challenger: Model],
  ) {
    this.raters = models.map((model) => new Rater(selfPlay.runner, brainOf(model)));
  }

  act(state: unknown, seat: number, actions: readonly unknown[], gameDice: Dice): unknown {
    const { live } = this.selfPlay;
    const best = actions.length === 1 ? 0 : this.raters[this.sideOf(seat)]!.rate(live.view(state, seat), actions, seat);
    return successor(live, state, actions[best], gameDice, seat);
  }

  learn(scores: readonly number[]): void {
    const lead = scores.reduce((sum, score, seat) => sum + (this.sideOf(seat) === 1 ? score : -score), 0);
    this.leads.push(this.games++ % 2 === 0 ? lead : lead + this.leads.pop()!);
  }

  /** Whether the challenger leads by more than a standard error. */
  get isChallengerAhead(): boolean {
    const { leads } = this;
    return leads.reduce((sum, lead) => sum + lead) > Math.sqrt(leads.reduce((sum, lead) => sum + lead * lead, 0));
  }

  private sideOf(seat: number): number {
    return (seat + this.games) % 2;
  }
}
