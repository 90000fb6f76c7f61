import { describe, expect, it } from 'vitest';
import { errorsFrom, UNDER_A_POLICY, UNDER_BEST_PLAY } from '../../../../../test/exact-values.js';
import { solve } from '../index.js';

describe('simulate', () => {
  it.each(UNDER_A_POLICY)('agrees with the exact value of %s', (_, game, policy, value) => {
    expect(errorsFrom(value, game, policy, 4000)).toBeLessThan(3.3);
  });

  it.each(UNDER_BEST_PLAY)('agrees with best play in %s', (_, game, value) => {
    expect(errorsFrom(value, game, solve(game).policy, 2000)).toBeLessThan(3.3);
  });
});
