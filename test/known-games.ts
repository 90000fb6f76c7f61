// Well-known games whose values are published, and small ones that have broken solvers.
import * as z from 'zod';
import { defineGame } from '../packages/core/src/index.js';

const WON = { result: 'won', scores: [1] };
const LOST = { result: 'lost', scores: [0] };

/** A game with no schemas to speak of. It ends when `state.end` is 'won' or 'lost', unless it has its own outcome. */
export const toy = (start, rules) =>
  defineGame({
    id: 'toy',
    version: 1,
    state: z.any(),
    action: z.any(),
    setup: () => start,
    actions: () => ['go'],
    outcome: ({ end }) => ({ won: WON, lost: LOST })[end] ?? null,
    ...rules,
  });

export const firstAction = (_, { actions }) => actions[0];

export const craps = toy(
  { point: null },
  {
    apply(state, _, { dice }) {
      const total = dice.sum(2, 6);
      if (state.point) state.end = total === state.point ? 'won' : total === 7 ? 'lost' : null;
      else if (total === 7 || total === 11) state.end = 'won';
      else if ([2, 3, 12].includes(total)) state.end = 'lost';
      else state.point = total;
    },
  },
);

export const piglet = toy(
  { banked: [0, 0], turn: 0, seat: 0 },
  {
    seats: 2,
    actor: (state) => state.seat,
    // Holding nothing is allowed, so both seats can pass for ever.
    actions: () => ['hold', 'flip'],
    apply(state, action, { dice, seat }) {
      if (action === 'flip' && dice.chance(1, 2)) return void state.turn++;
      if (action === 'hold') state.banked[seat] += state.turn;
      Object.assign(state, { turn: 0, seat: 1 - seat });
    },
    outcome: ({ banked, turn, seat }) =>
      banked[seat] + turn >= 2 ? { result: `seat ${seat}`, scores: [1 - seat, seat] } : null,
  },
);

/** Pig for one seat, who wants to reach 100 in the fewest turns. */
export const pigAlone = toy(
  { banked: 0, turn: 0, turns: 1 },
  {
    scoreRange: [-Infinity, 0],
    actions: () => ['hold', 'roll'],
    apply(state, action, { dice }) {
      const die = action === 'roll' ? dice.int(1, 6) : 0;
      if (die > 1) state.turn += die;
      else
        Object.assign(state, { banked: state.banked + (die === 1 ? 0 : state.turn), turn: 0, turns: state.turns + 1 });
    },
    outcome: ({ banked, turn, turns }) => (banked + turn >= 100 ? { result: 'done', scores: [-turns] } : null),
    earned: ({ turns }) => [-turns],
    key: ({ banked, turn }) => [banked, turn],
  },
);

const subsets = (tiles, total) =>
  total === 0
    ? [[]]
    : tiles.flatMap((tile, at) =>
        tile > total ? [] : subsets(tiles.slice(at + 1), total - tile).map((rest) => [tile, ...rest]),
      );

export const shutTheBox = toy(null, {
  setup: ({ dice }) => ({ open: [1, 2, 3, 4, 5, 6, 7, 8, 9], total: dice.sum(2, 6) }),
  actions: ({ open, total }) => subsets(open, total),
  apply(state, shut, { dice }) {
    state.open = state.open.filter((tile) => !shut.includes(tile));
    state.total = dice.int(1, 6) + dice.int(1, 6);
  },
  outcome: ({ open, total }) => (open.length === 0 ? WON : subsets(open, total).length === 0 ? LOST : null),
});

const JUMPS = Object.fromEntries(
  '1-38 4-14 9-31 21-42 28-84 36-44 51-67 71-91 80-100 16-6 47-26 49-11 56-53 62-19 64-60 87-24 93-73 95-75 98-78'
    .split(' ')
    .map((jump) => jump.split('-').map(Number)),
);

export const chutesAndLadders = toy(
  { square: 0 },
  {
    apply(state, _, { dice }) {
      const square = state.square + dice.int(1, 6);
      if (square <= 100) state.square = JUMPS[square] ?? square;
    },
    outcome: ({ square }) => (square === 100 ? WON : null),
  },
);

export const lake = (rows) =>
  toy(
    { row: 0, col: 0 },
    {
      actions: () => [0, 1, 2, 3],
      apply(state, way, { dice }) {
        const [down, right] = [
          [0, -1],
          [1, 0],
          [0, 1],
          [-1, 0],
        ][(way + dice.int(3, 5)) % 4];
        if (rows[state.row + down]?.[state.col + right])
          Object.assign(state, { row: state.row + down, col: state.col + right });
      },
      outcome: ({ row, col }) => ({ G: WON, H: LOST })[rows[row][col]] ?? null,
    },
  );

export const tryOrWait = toy(
  { end: null },
  {
    actions: () => ['wait', 'try'],
    apply(state, action, { dice }) {
      if (action === 'try') state.end = [null, 'won', 'lost'][dice.weighted([6, 3, 1])];
    },
  },
);

export const ruin = (start, goal, bets = [1]) =>
  toy(
    { purse: start },
    {
      actions: ({ purse }) => bets.filter((bet) => bet <= Math.min(purse, goal - purse)),
      apply: (state, bet, { dice }) => void (state.purse += dice.chance(1, 2) ? bet : -bet),
      outcome: ({ purse }) => (purse === goal ? WON : purse === 0 ? LOST : null),
    },
  );

/** Haddad and Monmege's chain: either end is `length` heads in a row away, and a tail goes back to the middle. Worth 0.7. */
export const longShot = (length) =>
  toy(
    { at: 0 },
    {
      apply(state, _, { dice }) {
        if (state.at === 0) state.at = dice.chance(7, 10) ? 1 : -1;
        else state.at = dice.chance(1, 2) ? state.at + Math.sign(state.at) : 0;
      },
      outcome: ({ at }) => (at === length ? WON : at === -length ? LOST : null),
    },
  );
