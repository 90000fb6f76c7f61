// How strong `train` makes a bot in a fixed amount of CPU time, with its default settings. To train only some of the
// games, run this file with their names.
import { createRng, type Game, type GameTypes, type Policy } from 'rollstep';
import { compare, evaluate, type Interval, simulate, solve, train, treeSearch } from 'rollstep/analysis';
import { dragon } from 'rollstep/dragon';
import { duel } from 'rollstep/duel';
import deckBuilder, { policies as deckBots } from '../../../examples/deck-builder/index.js';
import pig from '../../../examples/pig.js';
import yahtzee from '../../../examples/yahtzee.js';
import { cpuSeconds, figure, target } from './measure.js';

const rng = createRng('test games');

function trainFor<T extends GameTypes>(game: Game<T>, seconds: number): Policy<T> {
  const end = cpuSeconds() + seconds;
  const { policy, games } = train(game, { rng: createRng(1), shouldStop: () => cpuSeconds() >= end });
  console.log(`  ${game.id}: ${figure(games)} games in ${seconds} s`);
  return policy;
}

const withInterval = (mean: number, { lower, upper }: Interval): string =>
  `${figure(mean)}, ${figure(lower)} to ${figure(upper)}`;

/** Times a trained bot and a default search on the positions of the bot's own games. */
function compareSpeed<T extends GameTypes>(game: Game<T>, bot: Policy<T>): void {
  function secondsPerChoice(timed: Policy<T>, games: number): number {
    let [seconds, choices] = [0, 0];
    const policy: Policy<T> = (view, context) => {
      if (context.actions.length === 1) return context.actions[0];
      const start = performance.now();
      timed(view, context);
      seconds += (performance.now() - start) / 1000;
      choices++;
      return bot(view, context);
    };
    simulate<T>(game, { policy, games, rng });
    return seconds / choices;
  }
  const [trained, searched] = [secondsPerChoice(bot, 200), secondsPerChoice(treeSearch<T>(game), 3)];
  const times = `${figure(trained * 1e6)} µs against ${figure(searched * 1e6)} µs`;
  target(`a move takes at most a hundredth of a default search's time (${times})`, trained * 100 <= searched);
}

const BENCHMARKS: Record<string, () => void> = {
  duel() {
    const policy = trainFor(duel, 60);
    const { rate, interval } = simulate(duel, { policy, games: 10_000, rng }).results.won;
    target(`it wins 94% or more (${withInterval(rate, interval)})`, rate >= 0.94);
    compareSpeed(duel, policy);
  },

  dragon() {
    const { results, meanSteps, cutOff } = simulate(dragon, { policy: trainFor(dragon, 10), games: 10_000, rng });
    const { rate, interval } = results.won;
    target(`it never stalls (it wins ${withInterval(rate, interval)}, in ${figure(meanSteps)} steps)`, cutOff === 0);
  },

  pig() {
    const policy = trainFor(pig, 30);
    const best = solve(pig).policy;
    const [first, second] = [evaluate(pig, [policy, best]).score, evaluate(pig, [best, policy]).score];
    const [lower, upper] = [(first.lower + 1 - second.upper) / 2, (first.upper + 1 - second.lower) / 2];
    target(`it wins 48% or more against best play (exactly ${lower.toFixed(4)} to ${upper.toFixed(4)})`, lower >= 0.48);
    compareSpeed(pig, policy);
  },

  yahtzee() {
    const policy = trainFor(yahtzee, 300);
    const { meanScores, scoreIntervals } = simulate(yahtzee, { policy, games: 3000, rng });
    target(`its mean is 200 or more (${withInterval(meanScores![0]!, scoreIntervals![0]!)})`, meanScores![0]! >= 200);
    compareSpeed(yahtzee, policy);
  },

  'deck-builder'() {
    const policy = trainFor(deckBuilder, 300);
    for (const [name, rival] of Object.entries(deckBots)) {
      const { difference } = compare(deckBuilder, { policies: [policy, rival], games: 1000, rng });
      target(
        `it beats ${name} (its lead in wins is ${withInterval(difference.mean, difference)})`,
        difference.lower > 0,
      );
    }
  },
};

const named = Object.keys(BENCHMARKS).filter((name) => process.argv.includes(name) && !process.argv.includes('train'));
for (const name of named.length > 0 ? named : Object.keys(BENCHMARKS)) BENCHMARKS[name]!();
