import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { failureOf, runPasted } from '../../../../test/kit-failures.js';
import { defineGame } from '../index.js';
import { LAWS } from '../runner/laws.js';

const DRAWS = {
  pool: (dice) => dice.pool(2, 6),
  take: (dice, deck) => [dice.take(deck)],
  deal: (dice, deck) => dice.deal(deck, 2),
};

describe.each(Object.entries(DRAWS))('with %s', (_, draw) => {
  /** Each seat in turn draws into a hidden hand, or turns a card of the shared deck face up. */
  const gameWith = (peek, invariants) =>
    defineGame({
      id: 'hands',
      version: 1,
      seats: 2,
      state: z.any(),
      action: z.enum(['draw', 'burn']),
      setup: () => ({ deck: Array.from({ length: 18 }, (_, at) => ((at * 5) % 6) + 1), hands: [[], []], turn: 0 }),
      actor: ({ turn }) => turn % 2,
      actions: () => ['draw', 'burn'],
      apply(state, action, { dice, seat, emit }) {
        if (action === 'burn') emit({ burnt: dice.take(state.deck, 'burnt') });
        else state.hands[seat].push(...draw(dice, state.deck));
        state.turn++;
      },
      outcome: ({ turn }) => (turn < 6 ? null : { result: 'over', scores: [0, 0] }),
      hidden: {
        view: (state, seat) => ({ hand: state.hands[seat] ?? null, peek: peek(state) }),
        viewEvent: (event) => event,
      },
      invariants,
    });
  const options = { runs: 20, secrets: (_, seat) => [`hands.${seat}`, 'deck'] };

  it('an honest game passes, and its hands are checked', () => {
    const { unchecked } = failureOf(
      gameWith(({ deck }) => deck.length),
      options,
    );
    expect(JSON.stringify(unchecked)).not.toContain('hands');
  });

  it('a card that leaks some steps after it was drawn is found', () => {
    const game = gameWith(({ hands, turn }) => (turn === 5 && hands[0][0]) || null);
    const failure = failureOf(game, options);
    expect(failure.message).toMatch(/can tell: view\.peek/);
    expect(() => runPasted(failure, game, options)).toThrow(expect.objectContaining({ law: LAWS.secrets }));
  });

  it('a failure shrinks to one step, and its test can be pasted', () => {
    const law = 'no hand holds a 6';
    const game = gameWith(() => null, { [law]: ({ hands }) => !hands.flat().includes(6) });
    const failure = failureOf(game, { runs: 20 });
    expect([failure.law, failure.steps.length]).toEqual([law, 1]);
    expect(() => runPasted(failure, game, {})).toThrow(expect.objectContaining({ law }));
  });
});
