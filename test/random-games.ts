// Small random games as tables, and a solver for them that tries every pair of strategies in exact fractions.
import { toy } from './known-games.js';
import { firstUnknown, isLess, plus, ratio, solveSystem, times, toNumber } from './rationals.js';

const ENDS = [-2, 1, 3];
export const [MIN, MAX] = [-2, 3];

/** Node `n` has a seat and choices; a choice has targets with weights. A target below 0 is an end. */
export function randomTable(dice, seats, most = 5) {
  const size = dice.int(2, most);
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

export const strategiesOf = (table, seat) =>
  table.reduce(
    (sofar, node) =>
      sofar.flatMap((picks) =>
        (node.seat === seat ? [...node.choices.keys()] : [null]).map((pick) => [...picks, pick]),
      ),
    [[]],
  );
export const both = (first, second) => first.map((pick, at) => pick ?? second[at]);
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

/** A table whose edges pay or cost. Those that go back mostly cost, so that few cycles gain. */
export function randomPayingTable(dice, seats) {
  const reward = (from, to) =>
    dice.pick(to < 0 || to > from ? [0, 0, 2, -1] : seats === 1 ? [0, 0, -1, -3, -3, 1] : [0, 0, 0, -2]);
  return randomTable(dice, seats, 4).map(({ seat, choices }, from) => ({
    seat,
    choices: choices.map((edges) => edges.map((edge) => ({ ...edge, reward: reward(from, edge.to) }))),
  }));
}

/** Such a table as a game with a running score, which its key leaves out. */
export function payingGameOf(table, seats) {
  const scoresOf = (score) => [score, -score].slice(0, seats);
  return toy(
    { at: 0, purse: 10 },
    {
      seats,
      scoreRange: [-Infinity, Infinity],
      actor: ({ at }) => table[at].seat,
      actions: ({ at }) => table[at].choices.map((_, pick) => ({ pick })),
      apply(state, { pick }, { dice }) {
        const edges = table[state.at].choices[pick];
        const { to, reward } = edges[dice.weighted(edges.map(({ weight }) => weight))];
        [state.at, state.purse] = [to, state.purse + reward];
      },
      outcome: ({ at, purse }) => (at < 0 ? { result: 'end', scores: scoresOf(purse + ENDS.at(at)) } : null),
      earned: ({ purse }) => scoresOf(purse),
      key: ({ at }) => at,
    },
  );
}

/** The score of such a game if each step has one chance in 10^130 to stop it. Endless gain or loss comes out huge. */
export function paidScoreOf(table, picks, from = 0) {
  const goesOn = ratio(10n ** 130n - 1n, 10n ** 130n);
  const rows = table.map(({ choices }, node) => {
    const row = Array.from({ length: table.length + 1 }, () => ratio(0));
    const add = (place, amount) => (row[place] = plus(row[place], amount));
    for (const { to, weight, reward } of choices[picks[node]]) {
      add(node, ratio(weight));
      add(table.length, times(ratio(weight), ratio(reward + (to < 0 ? ENDS.at(to) : 0))));
      if (to >= 0) add(to, times(ratio(-weight), goesOn));
    }
    return row;
  });
  const score =
    toNumber(firstUnknown(rows.map((row) => [row[from], ...row.filter((_, place) => place !== from)]))) + 10;
  return Math.abs(score) > 1e70 ? Math.sign(score) * Infinity : score;
}
