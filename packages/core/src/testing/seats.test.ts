import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { auction, signs } from '../../../../test/hidden-games.js';
import { failureOf, runPasted } from '../../../../test/kit-failures.js';
import { variant } from '../../../../test/variant.js';
import { checkGame, checkStep, playthroughs, scriptedInit, scriptedStep } from './index.js';

const { game, secrets } = auction;
const bid = (coins) => ({ type: 'bid', coins });
const hiding =
  (change) =>
  ({ hidden }) => ({ hidden: { ...hidden, ...change } });
const throwingIf =
  (isBug) =>
  ({ apply }) => ({
    apply(state, action, turn) {
      if (isBug(state, action, turn.seat)) throw new Error('Out of order.');
      apply(state, action, turn);
    },
  });

/** The failure that a planted bug causes, whose pasted test must fail with the bug and pass without it. */
function caught(plant, law, options) {
  const broken = variant(game, plant);
  const failure = failureOf(broken, options);
  expect(failure.law).toBe(law);
  expect(() => runPasted(failure, broken, options)).toThrow(expect.objectContaining({ law }));
  expect(() => runPasted(failure, game, options)).not.toThrow();
  return failure;
}

describe('a game with actors and anytime', () => {
  it('passes, and resigning cuts fewer than half of its games short', () => {
    const { results, actions, unchecked } = checkGame(game, { secrets, runs: 60 });
    expect(results.over).toBeGreaterThan(30);
    expect(actions.resign).toBe(results.resigned);
    expect(unchecked).toEqual([]);
  });

  it('has a bug found that needs the highest seat to go first', () => {
    const plant = throwingIf(
      ({ bids }, action, seat) => action.type && seat === 0 && bids[2] !== null && bids[1] === null,
    );
    const { message, steps } = caught(plant, 'no rule throws');
    expect(message).toMatch(/step 1, seat 2: .*step 2, seat 0: /s);
    expect(steps.map(({ seat }) => seat)).toEqual([2, 0]);
  });

  it('has a bug found that needs a seat to resign after its bid, while others choose', () => {
    const plant = throwingIf(({ bids }, action, seat) => action === 'resign' && bids[seat] !== null);
    const { message, steps } = caught(plant, 'no rule throws');
    expect(message).toMatch(/"resign", \[\], \{ seat: \d \}/);
    expect(steps).toHaveLength(2);
  });

  it.each([
    [
      'an unfinished game has a legal action',
      ({ actions }) => ({ actions: (state, config, seat) => (seat === 2 ? [] : actions(state, config, seat)) }),
      /no action is listed for seat 2/,
    ],
    [
      'every listed action is accepted',
      () => ({ refuse: (_state, _action, _config, seat) => (seat === 1 ? 'Wait.' : undefined) }),
      /listed for seat 1, and refused: Wait/,
    ],
    [
      'every listed action is accepted',
      () => ({ anytime: (_state, _config, seat) => [seat === 2 ? 'concede' : 'resign'] }),
      /"concede" is listed by anytime for seat 2/,
    ],
    ['the actor is a seat', () => ({ actors: () => [1, 1] }), /actors must return/],
    ['a step is deterministic', () => ({ anytime: () => (Math.random() < 0.5 ? [] : ['resign']) }), /anytime/],
    ['no rule throws', hiding({ viewAction: (action) => action.missing.part }), /A rule threw/],
    [
      'states with the same key behave the same',
      () => ({ key: ({ bids, peeked, turn, resigned }) => [bids, peeked.includes(0), turn, resigned] }),
      /odds of what comes next/,
    ],
  ])('is held, for every seat, to: %s', (law, plant, named) => {
    expect(caught(plant, law).message).toMatch(named);
  });

  it.each([
    ['viewAction', hiding({ viewAction: (action) => action }), /can tell: action\.coins/],
    ['anytime', () => ({ anytime: ({ bids }) => (bids[2] === 4 ? ['resign', 'peek'] : ['resign']) }), /anytime\[1\]/],
    [
      "a higher actor's list",
      ({ actions }) => ({
        actions: (state, config, seat) => [
          ...actions(state, config, seat),
          ...(seat === 2 && state.bids[0] === 1 ? [bid(9)] : []),
        ],
      }),
      /seat 2 can tell: actions/,
    ],
    [
      'who may act',
      ({ actors }) => ({ actors: (state) => (state.bids[0] === 2 ? actors(state).slice(0, 1) : actors(state)) }),
      /can tell: actors/,
    ],
    ['undoing a peek', hiding({ undoable: (action) => action === 'peek' }), /undoable lets seat \d take back "peek"/],
    ['undoing the bid that shows all', hiding({ undoable: (action) => action.type === 'bid' }), /take back .*bids/],
  ])('has a leak found in %s', (_, plant, named) => {
    expect(caught(plant, "no seat sees another seat's secrets", { secrets }).message).toMatch(named);
  });

  it('may let a seat undo a bid from which it learnt nothing', () => {
    const undoable = (action, { bids }) => action.type === 'bid' && bids.filter((coins) => coins === null).length > 1;
    expect(checkGame(variant(game, hiding({ undoable })), { secrets, runs: 60 }).runs).toBe(60);
  });

  it('asks the policy of whichever seat acts, with the history as that seat saw it', () => {
    const policy = [0, 1, 2].map((own) => (view, { seat, history }) => {
      expect([seat, history().at(-1).view]).toEqual([own, view]);
      for (const seen of history().slice(1)) expect(seen.action).toEqual(seen.seat === own ? bid(own) : null);
      return bid(own);
    });
    const stepInvariants = {
      'a seat bids its number': ({ seat, action }) => action === 'resign' || action.coins === seat,
    };
    expect(checkGame(game, { policy, stepInvariants, runs: 20 }).actions.bid).toBeGreaterThan(100);
  });
});

describe('seats in steps with given draws', () => {
  it('are named by playthroughs, which shrink and play back', () => {
    const property = fc.property(playthroughs(game), ({ setup, steps }) => {
      let { state } = scriptedInit(game, setup);
      for (const { seat, action, draws } of steps) ({ state } = scriptedStep(game, state, action, draws, { seat }));
      return state.resigned !== 2;
    });
    expect(fc.check(property, { seed: 1 }).counterexample[0].steps).toEqual([{ seat: 2, action: 'resign', draws: [] }]);
  });

  it('are not named for a game with one actor at a time', () => {
    const [{ steps }] = fc.sample(playthroughs(signs.game), { seed: 1, numRuns: 1 });
    expect(Object.keys(steps[0])).toEqual(['action', 'draws']);
  });

  it.each([scriptedStep, checkStep])('must be free to act', (step) => {
    const { state } = scriptedStep(game, scriptedInit(game, [1]).state, bid(1), [], { seat: 1 });
    expect(state.bids).toEqual([null, 1, null]);
    expect(() => step(game, state, bid(1), [], { seat: 1 })).toThrow(/not of seat 1/);
    expect(() => step(game, state, bid(1), [], { seat: '2' })).toThrow(/seat must be a whole number/);
    expect(() => step(game, state, bid(1), [], { seats: 2 })).toThrow(/Did you mean seat/);
  });
});
