import { expect, it } from 'vitest';
import game, { reveals, secrets } from '../../../../examples/deck-builder/index.js';
import v1, { secrets as secretsV1 } from '../../../../examples/deck-builder/v1.js';
import { failureOf, runPasted } from '../../../../test/kit-failures.js';
import { variant } from '../../../../test/variant.js';
import { checkGame } from './index.js';

const SECRETS = "no seat sees another seat's secrets";
const options = { secrets, reveals };

const hiding =
  (change) =>
  ({ hidden }) => ({ hidden: { ...hidden, ...change(hidden) } });

/** `bug` runs after each step, and is given the squall as it was before. */
const after =
  (bug) =>
  ({ apply }) => ({
    apply(state, action, turn) {
      const { asked, exposed } = state.squall;
      const before = { asked: [...asked], exposed: [...exposed] };
      apply(state, action, turn);
      bug(state, action, turn.seat, before);
    },
  });

const hasAnchor = ({ players }, seat) => players[seat].hand.includes('anchor');
const rivalOf = ({ players }, seat) => players[(seat + 1) % players.length];

const LEAKS = [
  [
    "a rival's hand in a view",
    hiding(({ view }) => ({
      view: (state, seat) => ({ ...view(state, seat), peek: rivalOf(state, seat).hand[0] ?? null }),
    })),
    /can tell: view\.peek/,
  ],
  [
    'a card of a deck in a view, in the last round',
    hiding(({ view }) => ({
      view: (state, seat) => ({
        ...view(state, seat),
        top: (state.round === game.config.rounds && state.players[0].deck.at(-1)) || null,
      }),
    })),
    /can tell: view\.top/,
  ],
  [
    'discarded cards in an event',
    hiding(({ viewEvent }) => ({
      viewEvent: (event, seat) => (event.type === 'discarded' ? event : viewEvent(event, seat)),
    })),
    /can tell: events\[\d\]\.cards/,
  ],
  [
    'the card lost to a squall in viewAction',
    hiding(() => ({ viewAction: (action) => (action.type === 'chart' ? null : action) })),
    /can tell: action\.card/,
  ],
  [
    'a squall that asks only the seats with an anchor',
    after((state, { card, type }) => {
      if (type === 'play' && card === 'squall')
        state.squall.asked = state.squall.asked.filter((seat) => hasAnchor(state, seat));
    }),
    /can tell: actors/,
  ],
  [
    'actors that let the seats with an anchor answer first',
    ({ actors }) => ({
      actors(state) {
        const anchored = state.squall.asked.filter((seat) => hasAnchor(state, seat));
        return anchored.length > 0 ? anchored : actors(state);
      },
    }),
    /can tell: actors/,
    3,
  ],
];

/** Only a shuffled deck has an order to leak, so these are planted in version 1. */
const ORDER_LEAKS = [
  [
    'a refusal that says where a card is',
    ({ refuse }) => ({
      refuse(state, action, config, seat) {
        const reason = refuse(state, action, config, seat);
        return reason && state.players[seat].deck.at(-1) === action.card ? `${reason} It is your next card.` : reason;
      },
    }),
    /can tell: the refusal of/,
  ],
  [
    'a pilot that may be taken back',
    hiding(() => ({ undoable: ({ type, card }) => type === 'play' && card === 'pilot' })),
    /undoable lets seat \d take back/,
  ],
];

const WAITS = 'a squall waits only for rivals with cards, and for each once';

const ORDER_BUGS = [
  [
    'a discard that is taken from the lowest seat, whoever chose it',
    ({ apply }) => ({
      apply: (state, action, turn) =>
        apply(state, action, action.type === 'discard' ? { ...turn, seat: state.squall.exposed[0] } : turn),
    }),
    'no card is made or lost',
  ],
  [
    'a pass that strikes the first seat off the list',
    after((state, { type }, _, { asked }) => {
      if (type === 'pass') state.squall.asked = asked.slice(1);
    }),
    WAITS,
  ],
  [
    'a squall that still waits for the discard of a seat that resigned',
    after((state, { type }, seat, { exposed }) => {
      if (type === 'resign' && exposed.includes(seat)) state.squall.exposed = exposed;
    }),
    WAITS,
  ],
  [
    'a squall that goes on after its player resigned',
    after((state, { type }, seat, { asked }) => {
      if (type === 'resign' && asked.length > 1 && !asked.includes(seat)) state.squall.asked = asked;
    }),
    WAITS,
  ],
];

function expectCaught(plant, seats, law, rules = game, given = options) {
  const broken = variant(rules, plant).configure({ seats });
  const failure = failureOf(broken, given);
  expect(failure.law).toBe(law);
  expect(() => runPasted(failure, broken, given)).toThrow(expect.objectContaining({ law }));
  return failure;
}

it.each([2, 3, 4])('passes the deck-builder for %i seats', (seats) => {
  const report = checkGame(game.configure({ seats }), { ...options, runs: 20, seed: seats });
  expect(report).toMatchObject({ unchecked: [], warnings: [] });
  expect(Object.keys(report.actions)).toEqual(['anchor', 'buy', 'chart', 'discard', 'end', 'pass', 'play', 'resign']);
});

it.each(LEAKS)('finds %s', (_, plant, named, seats = 2) => {
  expect(expectCaught(plant, seats, SECRETS).message).toMatch(named);
});

it.each(ORDER_LEAKS)('finds %s', (_, plant, named) => {
  expect(expectCaught(plant, 2, SECRETS, v1, { secrets: secretsV1, reveals }).message).toMatch(named);
});

it.each(ORDER_BUGS)('finds %s', (_, plant, law) => {
  expect(expectCaught(plant, 3, law).message).toMatch(/checkStep\(.*seat: \d/);
});
