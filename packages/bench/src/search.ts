import { createRng, type Game, type GameTypes, type Policy, roll, type TypesOf } from 'rollstep';
import {
  evaluate,
  randomPolicy,
  type Simulation,
  simulate,
  solve,
  type TreeSearchOptions,
  treeSearch,
} from 'rollstep/analysis';
import { duel, policies } from 'rollstep/duel';
import { cautious } from '../../../examples/hearts/bot.js';
import { hearts } from '../../../examples/hearts/rules.js';
import heist, { policies as heistPolicies } from '../../../examples/heist.js';
import liarsDice, { sample } from '../../../examples/liars-dice.js';
import pig from '../../../examples/pig.js';
import { printTable } from './measure.js';

const GAMES = 500;
const ITERATIONS = 400;

const percent = (rate: number): string => `${(100 * rate).toFixed(1)}%`;

function row(name: string, { results }: Simulation): string[] {
  const { rate, interval } = results.won!;
  return [name, percent(rate), `${percent(interval.lower)} to ${percent(interval.upper)}`];
}

const run = { games: GAMES, rng: createRng(1) };
printTable([
  [`${GAMES} duels on the same dice, ${ITERATIONS} iterations a move`, 'won', '95% interval'],
  row('strengthen (69.7% exactly)', simulate(duel, { ...run, policy: policies.strengthen })),
  row('tree search, random playouts', simulate(duel, { ...run, policy: treeSearch(duel, { iterations: ITERATIONS }) })),
  row(
    'tree search, strengthen playouts',
    simulate(duel, { ...run, policy: treeSearch(duel, { iterations: ITERATIONS, rollout: policies.strengthen }) }),
  ),
]);

// With its dice fixed for each state, tree search is a plain function of the state, and can be evaluated exactly.
const short = pig.configure({ goal: 20 });
const search = treeSearch(short, { iterations: 1000 });
const fixed: Policy<TypesOf<typeof pig>> = (view, context) =>
  roll(createRng(JSON.stringify(view)), (dice) => search(view, { ...context, dice }))[0];
const best = solve(short);
const searched = evaluate(short, [fixed, best.policy]).score.lower;
const gap = (100 * Math.max(0, best.score.lower - searched)).toFixed(2);
console.log(
  `  Pig to 20, first seat against best play: best ${percent(best.score.lower)}, tree search (1,000 iterations) ${percent(searched)}, ${gap} points less`,
);

/** The search of a game with secrets has this many iterations a move. */
const HIDDEN_ITERATIONS = 300;

/**
 * Plays each deal twice, with `bot` in every seat and then with the search in one of them, which rotates. Reports what
 * the search gains, with a 95% interval from the paired differences.
 */
function gainRow<T extends GameTypes>(
  name: string,
  game: Game<T>,
  bot: Policy<T>,
  deals: number,
  options: TreeSearchOptions<T> = {},
): string[] {
  const searcher = treeSearch(game, { iterations: HIDDEN_ITERATIONS, rollout: bot, ...options });
  const started = process.cpuUsage();
  const gains = Array.from({ length: deals }, (_, deal) => {
    const seat = deal % game.seats;
    const scoreOf = (own: Policy<T>): number => {
      const policy = Array.from({ length: game.seats }, (_, other) => (other === seat ? own : bot));
      return simulate(game, { policy, games: 1, rng: createRng(deal) }).meanScores![seat]!;
    };
    return scoreOf(searcher) - scoreOf(bot);
  });
  const mean = gains.reduce((sum, gain) => sum + gain) / deals;
  const variance = gains.reduce((sum, gain) => sum + (gain - mean) ** 2, 0) / (deals - 1);
  const margin = 1.96 * Math.sqrt(variance / deals);
  const interval = `${(mean - margin).toFixed(2)} to ${(mean + margin).toFixed(2)}`;
  return [name, `${deals}`, mean.toFixed(2), interval, (process.cpuUsage(started).user / 1e6 / deals).toFixed(2)];
}

printTable([
  [
    `Search at ${HIDDEN_ITERATIONS} iterations, over its rollout policy`,
    'deals',
    'gain',
    '95% interval',
    'CPU s a deal',
  ],
  gainRow('Hearts, cautious: points (target 1)', hearts.configure({ oneDeal: true }), cautious, 120),
  gainRow('Heist, careful: wins', heist, heistPolicies.careful, 24),
  gainRow("Liar's Dice, random: wins", liarsDice, randomPolicy, 400, { sample }),
]);
