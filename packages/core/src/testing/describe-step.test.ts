import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { failureOf, runPasted } from '../../../../test/kit-failures.js';
import { defineGame } from '../index.js';
import { describeStep } from './describe-step.js';
import { checkStep, scriptedInit } from './index.js';

const DECK = ['clubs', 'diamonds', 'hearts', 'spades'].flatMap((suit) =>
  Array.from({ length: 13 }, (_, rank) => ({ rank: rank + 1, suit })),
);

/** A game in which each step adds the cards that `draw` gives to a hand, which may hold only two. */
const drawing = (draw) =>
  defineGame({
    id: 'cards',
    version: 1,
    state: z.object({ deck: z.array(z.any()), hand: z.array(z.any()) }),
    action: z.enum(['draw']),
    setup: () => ({ deck: structuredClone(DECK), hand: [] }),
    actions: () => ['draw'],
    apply: (state, _action, { dice }) => void state.hand.push(...draw(state.deck, dice)),
    outcome: () => null,
    invariants: { 'at most two cards': ({ hand }) => hand.length <= 2 },
  });

describe('the failure of a card game', () => {
  it.each([
    ['take', (deck, dice) => [dice.take(deck, 'card')]],
    ['deal', (deck, dice) => dice.deal(deck, 1, 'card')],
    ['pick', (deck, dice) => [{ ...dice.pick(deck, 'card') }]],
    ['shuffle', (deck, dice) => [{ ...dice.shuffle(deck, 'card').pop() }]],
  ])('names the cards of a %s, and what each step changed', (_, draw) => {
    const game = drawing(draw);
    const failure = failureOf(game);
    const steps = [...failure.message.matchAll(/draws card: (.*)\n(?:.*deck loses.*\n)? {4}hand gains \[(.*)\]/g)];
    expect(steps).toHaveLength(3);
    for (const [, drawn, gained] of steps) expect(drawn).toContain(gained);
    expect(failure.message.length).toBeLessThan(3000);
    expect(failure.steps[0].draws.flat().every(Number.isInteger)).toBe(true);
    expect(() => runPasted(failure, game)).toThrow(expect.objectContaining({ law: 'at most two cards' }));
  });

  it('tells the one step that checkStep is given', () => {
    const game = drawing((deck, dice) => dice.deal(deck, 3, 'cards'));
    const cards = '[{"rank":1,"suit":"clubs"},{"rank":2,"suit":"clubs"},{"rank":3,"suit":"spades"}]';
    expect(() => checkStep(game, scriptedInit(game, []).state, 'draw', [[0, 1, 41]])).toThrow(
      `draws cards: ${cards}\n    deck loses ${cards}\n    hand gains ${cards}`,
    );
  });
});

const numbers = [...Array(200).keys()];

it.each([
  [{ a: 1 }, { a: 1 }, ['changes nothing']],
  [{ a: 1, b: 2 }, { b: 3, c: null }, ['a: 1 → nothing', 'b: 2 → 3', 'c: nothing → null']],
  [[1, 2], [2], ['state: [1,2] → [2]']],
  [{ deck: numbers }, { deck: numbers.slice(1) }, ['deck loses [0]']],
  [
    { board: numbers },
    { board: numbers.with(100, 101).with(101, 100) },
    ['board[100]: 100 → 101', 'board[101]: 101 → 100'],
  ],
  [
    { deck: numbers },
    { deck: numbers.toSpliced(100, 8, 107, 106, 105, 104, 103, 102, 101, 100) },
    ['deck is reordered, from index 100: [107,106,105,104,103,102,101,100]'],
  ],
  [
    { seats: [{ hand: ['a'] }, { hand: [] }] },
    { seats: [{ hand: ['a'] }, { hand: ['b'] }] },
    ['seats[1].hand: [] → ["b"]'],
  ],
  [{ map: `${'.'.repeat(500)}@.` }, { map: `${'.'.repeat(500)}.@` }, ['map, from index 500: "@." → ".@"']],
])('tells a change by the part that changed: %#', (before, after, lines) => {
  expect(describeStep([], before, after)).toEqual(lines);
});
