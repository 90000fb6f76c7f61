// Small random games as tables, and a solver for them that tries every pair of strategies in exact fractions.
import { toy } from './known-games.js';
import { isLess, plus, ratio, solveSystem, toNumber } from './rationals.js';

const ENDS = [-2, 1, 3];
export const [MIN, MAX] = [-2, 3];

/** Node `n` has a seat and choices; a choice has targets with weights. A target below 0 is an end. */
export function randomTable(dice, seats) {
  const size = dice.int(2, 5);
  const target = () => (dice.chance(1, 5) ? dice.int(-3, -1) : dice.int(0, size - 1));
  const weight = () => dice.pick([1, 1, 2, 3, 700, 1e9, 1e15 - 1, 1e15]);
  const choice = () => Array.from({ length: dice.pick([1, 2, 2, 3]) }, () => ({ to: target(), weight: weight() }));
  return Array.from({ length: size }, () => ({
    seat: dice.int(0, seats - 1),
    choices: Array.from({ length: dice.int(1, 3) }, choice),
  }));
}

/** The table as a game. Its rule spoils its weights and its action once it has used them. */
export function gameOf(table, seats) {
  return toy(
    { at: 0 },
    {
      seats,
      scoreRange: [MIN, MAX],
      actor: ({ at }) => table[at].seat,
      actions: ({ at }) => table[at].choices.map((_, pick) => ({ pick })),
      apply(state, action, { dice }) {
        const edges = table[state.at].choices[action.pick];
        const weights = edges.map(({ weight }) => weight);
        state.at = edges[dice.weighted(weights)].to;
        weights.fill(0).pop();
        action.pick = -1;
      },
      outcome: ({ at }) =>
        at < 0 ? { result: `end ${at}`, scores: [ENDS.at(at), 1 - ENDS.at(at)].slice(0, seats) } : null,
    },
  );
}

/** The exact score when node `n` always takes `picks[n]`, and play that never ends scores `endless`. */
export function scoreOf(table, picks, endless) {
  const edgesOf = (node) => table[node].choices[picks[node]];
  const canEnd = (node, depth) => node < 0 || (depth > 0 && edgesOf(node).some(({ to }) => canEnd(to, depth - 1)));
  const rows = table.map((_, node) => {
    const row = Array.from({ length: table.length + 1 }, () => ratio(0));
    const add = (place, amount) => (row[place] = plus(row[place], ratio(amount)));
    const goesOn = canEnd(node, table.length);
    for (const { to, weight } of edgesOf(node)) {
      add(node, weight);
      if (goesOn && to >= 0) add(to, -weight);
      else add(table.length, BigInt(weight) * BigInt(goesOn ? ENDS.at(to) : endless));
    }
    return row;
  });
  return solveSystem(rows)[0];
}

const strategiesOf = (table, seat) =>
  table.reduce(
    (sofar, node) =>
      sofar.flatMap((picks) =>
        (node.seat === seat ? [...node.choices.keys()] : [null]).map((pick) => [...picks, pick]),
      ),
    [[]],
  );
const both = (first, second) => first.map((pick, at) => pick ?? second[at]);
const bestFor = (seat, scores) => scores.reduce((best, score) => (isLess(best, score) === (seat === 0) ? score : best));

/** The score when `seat` plays its best against the other's picks. */
export const responseTo = (table, picks, seat, endless) =>
  bestFor(
    seat,
    strategiesOf(table, seat).map((own) => scoreOf(table, both(own, picks), endless)),
  );

/** The score under best play, as the nearest number. */
export const valueOf = (table, endless) =>
  toNumber(
    bestFor(
      0,
      strategiesOf(table, 0).map((picks) => responseTo(table, picks, 1, endless)),
    ),
  );
