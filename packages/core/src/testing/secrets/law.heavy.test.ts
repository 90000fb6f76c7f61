import { expect, it } from 'vitest';
import { builder, kuhn, sealed, signs, swapper, tricks } from '../../../../../test/hidden-games.js';
import { failureOf, runPasted } from '../../../../../test/kit-failures.js';
import { variant } from '../../../../../test/variant.js';
import { checkGame } from '../index.js';

it.each(Object.entries({ kuhn, builder, swapper, signs, tricks, sealed }))(
  'raises no alarm on %s with any seed',
  (_, { game, secrets }) => {
    for (const seed of [1, 2]) expect(checkGame(game, { secrets, seed })).toMatchObject({ runs: 300 });
  },
);

it('finds a hand that shows for one late turn, after reshuffles', () => {
  const { game, secrets } = builder;
  const leaky = variant(game, ({ hidden }) => ({
    hidden: {
      ...hidden,
      view: (state, seat) => [hidden.view(state, seat), state.turn === 22 && state.players[0].hand],
    },
  }));
  const failure = failureOf(leaky, { secrets });
  expect(failure.message).toMatch(/differ in .*players\.0\.hand/);
  expect(() => runPasted(failure, leaky, { secrets })).toThrow(/can tell/);
  expect(() => runPasted(failure, game, { secrets })).not.toThrow();
});
