import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { builder, kuhn, sealed, signs, swapper, tricks } from '../../../../../test/hidden-games.js';
import { failureOf, runPasted } from '../../../../../test/kit-failures.js';
import { variant } from '../../../../../test/variant.js';
import { checkGame } from '../index.js';

const viewing =
  (extra) =>
  ({ hidden }) => ({
    hidden: { ...hidden, view: (state, seat) => [hidden.view(state, seat), extra(state, seat) ?? null] },
  });
const telling =
  (extra) =>
  ({ apply }) => ({
    apply(state, action, turn) {
      apply(state, action, turn);
      turn.emit({ tell: extra(state, action, turn.seat) ?? null });
    },
  });
const toAll = ({ hidden }) => ({ hidden: { ...hidden, viewEvent: (event) => event } });
const theirs = ({ cards, turn }) => cards[1 - (turn % 2)];

describe('the secrets law', () => {
  it.each([
    ['a sign in an event', signs, toAll, /events\[0\]\.sign/],
    ['a sign in a view', signs, viewing((state) => state.signs[0]), /view\[1\]/],
    ["the other's card in a view, beside a card that is not named", kuhn, viewing(theirs), /view\[1\]/],
    ['a card in a later event', kuhn, telling((state) => state.turn === 2 && state.cards[1]), /tell/],
    [
      'a list of actions',
      kuhn,
      () => ({ actions: (state) => (theirs(state) === 3 ? ['pass'] : ['pass', 'bet']) }),
      /actions\[1\]/,
    ],
    [
      'the refusal of an action that is never listed',
      kuhn,
      () => ({ refuse: (state, action) => (action === 'peek' ? `It is only a ${theirs(state)}.` : undefined) }),
      /refusal.*peek.*It is only a/,
    ],
    ['a draw that is told to all', builder, toAll, /events\[\d\]\.card/],
    ["the top of one's own deck", builder, viewing(({ players }, seat) => players[seat]?.deck.at(-1)), /deck/],
    ['a card laid face down, in an event', sealed, toAll, /events\[0\]\.card/],
    ['a swapped card', swapper, telling(({ deck }, { type }) => type === 'swap' && deck[0]), /tell/],
  ])('finds %s', (_, { game, secrets }, plant, named) => {
    const leaky = variant(game, plant);
    const failure = failureOf(leaky, { secrets });
    expect(failure.law).toBe("no seat sees another seat's secrets");
    expect(failure.message).toMatch(named);
    expect(() => runPasted(failure, leaky, { secrets })).toThrow(expect.objectContaining({ law: failure.law }));
    expect(() => runPasted(failure, game, { secrets })).not.toThrow();
  });

  it.each(Object.entries({ kuhn, builder, swapper, signs, sealed }))(
    'passes %s, with every secret checked',
    (_, { game, secrets }) => {
      expect(checkGame(game, { secrets, runs: 20 })).toMatchObject({ runs: 20, unchecked: [] });
    },
  );

  it('passes cards that are played face up into a hidden pile, which it cannot check', () => {
    expect(checkGame(tricks.game, { secrets: tricks.secrets, runs: 40 }).unchecked).toEqual(['piles.0', 'piles.1']);
  });

  it('lets an action that reveals tell its part, and not the views of games where it told the same', () => {
    const hinting = variant(
      signs.game,
      telling((_, sign) => sign === 'rock'),
    );
    const asking = variant(
      kuhn.game,
      telling((state) => state.cards[1] === 3),
    );
    const reveals = () => true;
    expect(checkGame(hinting, { secrets: signs.secrets, reveals, runs: 20 }).runs).toBe(20);
    expect(checkGame(asking, { secrets: kuhn.secrets, reveals, runs: 20 }).runs).toBe(20);
    const leaky = variant(
      asking,
      viewing((state) => state.turn > 0 && state.cards[1]),
    );
    expect(() => checkGame(leaky, { secrets: kuhn.secrets, reveals })).toThrow(/can tell: view/);
  });

  it('lists a secret as unchecked where a public part of the state copies it', () => {
    const copying = variant(kuhn.game, (rules) => ({
      ...viewing((state) => state.name)(rules),
      setup(turn) {
        const state = rules.setup(turn);
        return { ...state, name: `card ${state.cards[1]}` };
      },
    }));
    expect(checkGame(copying, { secrets: kuhn.secrets, runs: 40 }).unchecked).toContain('cards.1');
  });

  it('tries actions of every form in the schema for a refusal', () => {
    const action = z.union([
      z.enum(['pass', 'bet']),
      z.object({ guess: z.int().min(2).max(3), loud: z.boolean().optional() }),
    ]);
    const refuse = (state, { guess }) => guess && (guess === theirs(state) ? 'Too late.' : 'Wrong.');
    expect(() =>
      checkGame(
        variant(kuhn.game, () => ({ action, refuse })),
        { secrets: kuhn.secrets },
      ),
    ).toThrow(/Too late/);
  });
});
