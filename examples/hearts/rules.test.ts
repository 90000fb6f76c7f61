import { createRng } from 'rollstep';
import { randomPolicy, simulate } from 'rollstep/analysis';
import { play, startMatch } from 'rollstep/replay';
import { describe, expect, it } from 'vitest';
import { cautious } from './bot.js';
import { hearts } from './rules.js';

const cards = (written) => written.split(' ');
const run = (ranks, suit) => Array.from(ranks, (rank) => rank + suit);
const suit = (name) => run('23456789TJQKA', name);
const ALL = ['♣', '♦', '♠', '♥'].flatMap(suit);

/** Starts a match in which every card that is in no hand has been won by the seat that `wonBy` names. */
function position(hands, { wonBy = () => 0, game = hearts, ...fields } = {}) {
  const gone = ALL.filter((card) => !hands.flat().includes(card));
  const won = hands.map((_, seat) => gone.filter((card) => wonBy(card) === seat));
  const zones = { deck: [], hands, passed: [[], [], [], []], trick: [], won };
  const from = { points: [0, 0, 0, 0], deals: 0, leader: 0, heartsBroken: false, ...fields, ...zones };
  return startMatch(game, createRng(1), { from });
}

function step(match, action, seat) {
  const result = play(match, action, { seat });
  expect(result.error).toBeUndefined();
  return result.match;
}

const playing = (match, written) =>
  cards(written).reduce((now, card) => step(now, { type: 'play', card }, hearts.actor(now.state)), match);
const playable = ({ state }) => new Set(hearts.actions(state).map(({ card }) => card));

const bySuit = () => ['♣', '♦', '♠', '♥'].map(suit);
const passing = (match, seats = [0, 1, 2, 3]) =>
  seats.reduce((now, seat) => step(now, { type: 'pass', cards: run('234', '♣♦♠♥'[seat]) }, seat), match);

describe('passing in Hearts', () => {
  it.each([
    [0, 'left', [1, 2, 3, 0]],
    [1, 'right', [3, 0, 1, 2]],
    [2, 'across', [2, 3, 0, 1]],
    [4, 'left again', [1, 2, 3, 0]],
  ])('goes, after %i deals, %s', (deals, _, receivers) => {
    const { state } = passing(position(bySuit(), { deals, leader: null }));
    expect(cards('3♣ 3♦ 3♠ 3♥').map((card) => state.hands.findIndex((hand) => hand.includes(card)))).toEqual(receivers);
    expect(hearts.actors(state)).toEqual([receivers[0]]);
    expect(playable({ state })).toEqual(new Set(['2♣']));
  });

  it('is left out of every fourth deal', () => {
    expect(playable(position(bySuit(), { deals: 3, leader: null }))).toEqual(new Set(['2♣']));
  });

  it('offers any three cards, and shows a seat nothing before it has chosen', () => {
    const { state } = passing(position(bySuit(), { leader: null }), [0, 2, 3]);
    expect(hearts.actionsOf(state, 1)).toHaveLength((13 * 12 * 11) / 6);
    expect(hearts.view(state, 1).passed[0]).toEqual([null, null, null]);
    expect(new Set(hearts.view(state, 1).hands[1])).toEqual(new Set(suit('♦')));
  });

  it('leaves a seat knowing where its cards went, until they are played', () => {
    const match = passing(position(bySuit(), { leader: null }));
    const known = ({ state }, seat) => hearts.view(state, seat).hands[1].filter((card) => card !== null);
    expect(known(match, 0)).toEqual(cards('2♣ 3♣ 4♣'));
    expect(known(playing(match, '2♣ 5♠ 2♠ 5♣'), 0)).toEqual(cards('3♣ 4♣'));
    for (const other of [2, 3, null]) expect(known(match, other)).toEqual([]);
  });
});

describe('a trick of Hearts', () => {
  const hands = () => ['5♦ 2♥ 3♣', '9♦ 2♦ A♠', 'A♥ A♣ 3♥', '4♦ 4♣ 4♥'].map(cards);

  it('must be followed in suit, and goes to the highest card of that suit', () => {
    const match = playing(position(hands()), '5♦');
    expect(playable(match)).toEqual(new Set(cards('9♦ 2♦')));
    expect(playable(playing(match, '9♦'))).toEqual(new Set(cards('A♥ A♣ 3♥')));
    const { state } = playing(match, '9♦ A♣ 4♦');
    expect(state.won[1]).toEqual(cards('5♦ 9♦ A♣ 4♦'));
    expect(hearts.actors(state)).toEqual([1]);
  });

  it('may be led with a heart only once one has been played, or from a hand of hearts', () => {
    const led = playing(position(hands()), '5♦ 2♦');
    expect(playable(playing(led, 'A♣ 4♦'))).toEqual(new Set(['3♣']));
    expect(playable(playing(led, 'A♥ 4♦'))).toEqual(new Set(cards('3♣ 2♥')));
    expect(playable(position(['2♥ 3♥', '2♦ 3♦', '2♠ 3♠', '3♣ 4♣'].map(cards)))).toEqual(new Set(cards('2♥ 3♥')));
  });

  it('takes no points when it is the first, unless a seat has nothing else', () => {
    const match = playing(position(bySuit()), '2♣ 2♦');
    expect(playable(match)).toEqual(new Set(run('23456789TJKA', '♠')));
    expect(playable(playing(match, '2♠'))).toEqual(new Set(suit('♥')));
  });
});

describe('the score of Hearts', () => {
  /** Plays a last trick, in which seat 0 takes the two of hearts. */
  const lastTrick = (options) => playing(position([['A♦'], ['2♦'], ['3♦'], ['2♥']], options), 'A♦ 2♦ 3♦ 2♥');
  const wonBy = (card) => (card === 'Q♠' ? 1 : card === 'A♥' ? 2 : 0);

  it('is a point for a heart and 13 for the queen, and then the cards are dealt again', () => {
    const { state } = lastTrick({ wonBy, heartsBroken: true });
    expect(state).toMatchObject({ points: [12, 13, 1, 0], deals: 1, heartsBroken: false, won: [[], [], [], []] });
    expect(state.hands.map(({ length }) => length)).toEqual([13, 13, 13, 13]);
    expect(hearts.view(state, 0).hands[1]).toEqual(Array(13).fill(null));
  });

  it('is 26 for the others when a seat shoots the moon', () => {
    expect(lastTrick().state.points).toEqual([0, 26, 26, 26]);
  });

  it.each([
    [[30, 86, 40, 52], null],
    [[30, 87, 40, 51], { result: 'seat 2 wins', scores: [-42, -100, -41, -51] }],
    [[29, 87, 40, 52], { result: 'tie', scores: [-41, -100, -41, -52] }],
  ])('ends the game at 100: from %j', (points, outcome) => {
    expect(hearts.outcome(lastTrick({ wonBy, points }).state)).toEqual(outcome);
  });

  it('ends the game at once with oneDeal', () => {
    const { game, state } = lastTrick({ wonBy, game: hearts.configure({ oneDeal: true }) });
    expect(game.outcome(state)).toEqual({ result: 'seat 3 wins', scores: [-12, -13, -1, 0] });
  });
});

it('the cautious bot takes far fewer points than random players', () => {
  const seats = [cautious, randomPolicy, randomPolicy, randomPolicy];
  const report = simulate(hearts.configure({ oneDeal: true }), { policy: seats, games: 200, rng: createRng(1) });
  // Equal players would share the 26 points, and take 6.5 each.
  expect(-report.scoreIntervals[0].lower).toBeLessThan(6.5 / 2);
});
