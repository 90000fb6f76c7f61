import { expect, it } from 'vitest';
import * as z from 'zod';
import pig from '../../../../examples/pig.js';
import { scriptGame } from '../../../../test/script-games.js';
import { equilibrium, solve } from '../analysis/index.js';

const GOAL = 6;
const win = (seat) => ({ result: `seat ${seat} wins`, scores: seat === 0 ? [1, 0] : [0, 1] });

/** Plays one question of Pig, and says whether the turn goes on. */
function* rollOrHold(state, { ask, dice }) {
  if ((yield* ask(state.seat, state.turn > 0 ? ['roll', 'hold'] : ['roll'])) === 'hold') {
    state.banked[state.seat] += state.turn;
  } else {
    const die = dice.int(1, 6);
    state.turn += die;
    if (die > 1) return true;
  }
  state.turn = 0;
  state.seat = 1 - state.seat;
  return false;
}

const hasWon = ({ banked, seat, turn }) => banked[seat] + turn >= GOAL;

it.each([
  [
    'a key and a turn to a run',
    {
      key: ({ banked, seat, turn }) => [banked, seat, turn],
      *script(state, context) {
        while (yield* rollOrHold(state, context)) if (hasWon(state)) return win(state.seat);
      },
    },
  ],
  [
    'no key and a question to a run',
    {
      *script(state, context) {
        yield* rollOrHold(state, context);
        if (hasWon(state)) return win(state.seat);
      },
    },
  ],
])('solves Pig with %s to the value of the example', (_, rules) => {
  const scripted = solve(scriptGame({ seats: 2, setup: () => ({ banked: [0, 0], turn: 0, seat: 0 }), ...rules }));
  const example = solve(pig.configure({ goal: GOAL }));
  expect(scripted.converged).toBe(true);
  expect(scripted.score.lower).toBeCloseTo(example.score.lower, 8);
  expect(scripted.score.upper).toBeCloseTo(example.score.upper, 8);
});

it('never merges states whose open questions or outcomes differ, whatever the key', () => {
  const game = scriptGame({
    seats: 1,
    key: () => 0,
    *script(_, { ask, dice }) {
      yield* ask(0, ['roll']);
      const points = yield* ask(0, [0, dice.int(1, 4) / 4]);
      return { result: 'scored', scores: [points] };
    },
  });
  expect(solve(game).score.lower).toBeCloseTo((1 + 2 + 3 + 4) / 16, 9);
});

it("solves Kuhn poker to Kuhn's value of -1/18", () => {
  const won = (seat, chips) => ({
    result: `seat ${seat} wins`,
    scores: seat === 0 ? [chips, -chips] : [-chips, chips],
  });
  const kuhnPoker = scriptGame({
    seats: 2,
    scoreRange: [-2, 2],
    card: z.int(),
    zones: { deck: 'nobody', hands: { each: 'owner' } },
    setup({ zones, add, draw }) {
      add([11, 12, 13], zones.deck);
      for (const hand of zones.hands) draw(1, zones.deck, hand);
      return {};
    },
    *script({ hands }, { ask }) {
      const higher = hands[0][0] > hands[1][0] ? 0 : 1;
      for (const seat of [0, 1]) {
        if ((yield* ask(seat, ['check', 'bet'], { open: true })) === 'check') continue;
        return (yield* ask(1 - seat, ['call', 'fold'], { open: true })) === 'call' ? won(higher, 2) : won(seat, 1);
      }
      return won(higher, 1);
    },
  });
  const { lower, upper } = equilibrium(kuhnPoker).score;
  expect(lower).toBeLessThanOrEqual(-1 / 18);
  expect(upper).toBeGreaterThanOrEqual(-1 / 18);
  expect(upper - lower).toBeLessThan(0.005);
});
