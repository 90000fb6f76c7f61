import { createRng, type Policy, roll, type TypesOf } from 'rollstep';
import { evaluate, type Simulation, simulate, solve, treeSearch } from 'rollstep/analysis';
import { duel, policies } from 'rollstep/duel';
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
