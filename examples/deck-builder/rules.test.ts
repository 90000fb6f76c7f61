import { createRng } from 'rollstep';
import { scriptedInit, scriptedStep } from 'rollstep/testing';
import { describe, expect, it } from 'vitest';
import deckBuilder from './index.js';

const game = deckBuilder.configure({ seats: 3, handSize: 2 });
const rng = createRng(1);

/** Seat 0's first turn, with these piles. */
function tableOf(piles, rest = {}) {
  const players = [0, 1, 2].map((n) => ({ hand: [], deck: [], discards: [], renown: 0, resigned: false, ...piles[n] }));
  return { ...game.init(rng).state, players, ...rest };
}

function after(state, ...steps) {
  return steps.reduce((before, [seat, action]) => {
    const stepped = game.step(before, action, rng, { seat });
    expect(stepped.error).toBeUndefined();
    return stepped.state;
  }, state);
}

const refusal = (state, seat, action) => game.step(state, action, rng, { seat }).error?.message;
const play = (card) => ({ type: 'play', card });
const [ANCHOR, PASS, RESIGN, END] = ['anchor', 'pass', 'resign', 'end'].map((type) => ({ type }));

describe('a turn', () => {
  it('begins with a hand dealt from the deck', () => {
    // The deck: anchor, chart, five skiffs, squall.
    const { state } = scriptedInit(game, [
      [2, 7],
      [0, 1],
      [0, 7],
    ]);
    expect(state.players.map(({ hand }) => hand.join())).toEqual(['skiff,squall', 'anchor,chart', 'anchor,squall']);
  });

  it('pays for one card with the coins that were played', () => {
    const start = tableOf([{ hand: ['barge', 'skiff'], deck: ['chart', 'pilot'] }]);
    const rich = after(start, [0, play('barge')], [0, play('skiff')]);
    expect(refusal(rich, 0, { type: 'buy', card: 'squall' })).toBe('The squall costs 4, and you have 3.');
    const { state } = scriptedStep(game, rich, { type: 'buy', card: 'barge' }, [[0, 1]]);
    expect(state).toMatchObject({ active: 1, coins: 0, played: [], market: { barge: 11 } });
    expect(state.players[0]).toMatchObject({ hand: ['chart', 'pilot'], discards: ['barge', 'barge', 'skiff'] });
  });

  it('gives renown for a beacon, until they are sold out', () => {
    const start = tableOf([{ deck: ['skiff', 'skiff'] }], { coins: 6 });
    const buy = { type: 'buy', card: 'beacon' };
    expect(after(start, [0, buy]).players[0].renown).toBe(3);
    expect(refusal({ ...start, market: { ...start.market, beacon: 0 } }, 0, buy)).toMatch('sold');
  });

  it('draws the last of the deck before the discards refill it, and leaves played cards out', () => {
    const start = tableOf([{ hand: ['pilot'], deck: ['anchor'], discards: ['barge', 'beacon', 'skiff'] }]);
    const { state } = scriptedStep(game, start, play('pilot'), [[0], [1]]);
    expect(state.players[0]).toMatchObject({ hand: ['anchor', 'beacon'], deck: ['barge', 'skiff'], discards: [] });
    expect(after(tableOf([{ hand: ['pilot'] }]), [0, play('pilot')]).players[0].hand).toEqual([]);
  });

  it('lets a chart discard any of the other cards, named in any order', () => {
    const start = tableOf([{ hand: ['beacon', 'chart', 'skiff', 'skiff'], deck: ['anchor', 'barge', 'pilot'] }]);
    const charts = game.actions(start).filter(({ type }) => type === 'chart');
    const subsets = ['', 'beacon', 'beacon,skiff', 'beacon,skiff,skiff', 'skiff', 'skiff,skiff'];
    expect(charts.map(({ cards }) => cards.join()).sort((a, b) => a.localeCompare(b))).toEqual(subsets);
    const { state } = scriptedStep(game, start, { type: 'chart', cards: ['skiff', 'beacon'] }, [[0, 1, 2]]);
    expect(state.players[0].hand).toEqual(['anchor', 'barge', 'pilot', 'skiff']);
    for (const cards of [['chart'], ['beacon', 'beacon'], ['barge']])
      expect(refusal(start, 0, { type: 'chart', cards })).toMatch('You must hold');
  });
});

describe('a squall', () => {
  const calm = tableOf([{ hand: ['skiff', 'squall'] }, { hand: ['anchor', 'barge'] }, { hand: ['beacon', 'skiff'] }]);
  const squall = after(calm, [0, play('squall')]);

  it('asks every rival with a card, anchor or no anchor, while its own seat waits', () => {
    expect([0, 1, 2].map((seat) => game.actionsOf(squall, seat))).toEqual([[], [ANCHOR, PASS], [PASS]]);
    expect(refusal(squall, 2, ANCHOR)).toBe('You hold no anchor.');
    const oneEmpty = tableOf([{ hand: ['squall'] }, {}, { hand: ['skiff'] }]);
    expect(game.actors(after(oneEmpty, [0, play('squall')]))).toEqual([2]);
  });

  it('spares and rewards a seat that drops an anchor', () => {
    const answered = after(squall, [2, PASS], [1, ANCHOR]);
    expect(answered.players[1]).toMatchObject({ hand: ['barge'], discards: ['anchor'], renown: 1 });
    expect(game.actors(answered)).toEqual([2]);
  });

  it('takes a card from each of the others, in any order', () => {
    const [one, two] = ['barge', 'beacon'].map((card, n) => [n + 1, { type: 'discard', card }]);
    const state = after(squall, [1, PASS], [2, PASS], one, two);
    expect(after(squall, [2, PASS], [1, PASS], two, one)).toEqual(state);
    expect(state.players.map(({ hand }) => hand)).toEqual([['skiff'], ['anchor'], ['skiff']]);
    expect(game.actors(state)).toEqual([0]);
  });

  it('does not wait for a rival that resigns, and is over if its own seat does', () => {
    expect(game.actors(after(squall, [1, RESIGN]))).toEqual([2]);
    expect(after(squall, [2, PASS], [0, RESIGN])).toMatchObject({ active: 1, squall: { asked: [], exposed: [] } });
  });
});

describe('the end', () => {
  it('comes after the last round, and seats that tie share the point', () => {
    const last = tableOf([{ renown: 4 }, { renown: 3 }, { renown: 4 }], { round: 8, active: 2 });
    expect(game.outcome(last)).toBeNull();
    expect(game.outcome(after(last, [2, END]))).toEqual({ result: 'tie', scores: [0.5, 0, 0.5] });
  });

  it('passes over a seat that has resigned, and goes to the last one left', () => {
    const state = after(tableOf([{}, { renown: 9 }]), [1, RESIGN], [0, END]);
    expect([state.active, game.anytime(state, 1)]).toEqual([2, []]);
    expect(game.outcome(after(state, [0, RESIGN]))).toEqual({ result: 'seat 2 wins', scores: [0, 0, 1] });
  });
});
