import { expect, test } from 'vitest';
import * as z from 'zod';
import { defineGame } from '../../game/define-game.js';
import { equilibriumWithOpenings } from './equilibrium.js';

test.each([[[2, 9, 10, 11]], [['jack', 'queen', 'king', 'ace']]])(
  'both seats list the hands %j in one order',
  (deck) => {
    const game = defineGame({
      id: 'one-card',
      version: 1,
      seats: 2,
      state: z.object({ cards: z.array(z.union([z.int(), z.string()])), turn: z.int() }),
      action: z.enum(['stay', 'go']),
      setup({ dice }) {
        const pile = [...deck];
        return { cards: [dice.take(pile), dice.take(pile)], turn: 0 };
      },
      actor: ({ turn }) => turn % 2,
      actions: () => ['stay', 'go'],
      apply: (state) => void state.turn++,
      outcome: ({ turn }) => (turn < 2 ? null : { result: 'draw', scores: [0.5, 0.5] }),
      hidden: { view: ({ cards }, seat) => ({ card: cards[seat] ?? null }), viewEvent: () => null },
    });
    const { openings } = equilibriumWithOpenings(game, {});
    expect(openings.map(({ seat, history }) => [seat, history[0].view.card])).toEqual(
      [0, 1].flatMap((seat) => deck.map((card) => [seat, card])),
    );
  },
);
