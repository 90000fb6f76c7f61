import * as z from 'zod';
import { createRng, defineGame } from '../packages/core/src/index.js';
import { choose, play, startMatch } from '../packages/core/src/replay.js';

/**
 * Three seats bid in secret and at once for lots of random worth. The highest bid takes the lot, a die breaks ties, and
 * a seat may resign at any time. The logs and the save in test/golden were played under these rules, so keep them.
 */
export const auction = defineGame({
  id: 'auction',
  version: 1,
  seats: 3,
  config: z.object({ lots: z.int().min(1).default(3) }),
  state: z.object({
    sold: z.int(),
    worth: z.int(),
    bids: z.array(z.int().nullable()),
    gains: z.array(z.int()),
    resigned: z.int().nullable(),
  }),
  action: z.union([z.object({ bid: z.int() }), z.literal('resign')]),
  setup: ({ dice }) => ({
    sold: 0,
    worth: dice.int(3, 8, 'lot'),
    bids: [null, null, null],
    gains: [0, 0, 0],
    resigned: null,
  }),
  actors: ({ bids }) => [0, 1, 2].filter((seat) => bids[seat] === null),
  actions: () => [0, 1, 2, 3].map((bid) => ({ bid })),
  anytime: () => ['resign'],
  apply(state, action, { seat, dice, emit }) {
    if (action === 'resign') return void (state.resigned = seat);
    state.bids[seat] = action.bid;
    emit({ seat, bid: action.bid });
    if (state.bids.includes(null)) return;
    const price = Math.max(...state.bids);
    const buyer = dice.pick(
      [0, 1, 2].filter((bidder) => state.bids[bidder] === price),
      'tie',
    );
    state.gains[buyer] += state.worth - price;
    emit({ buyer, price });
    Object.assign(state, { sold: state.sold + 1, worth: dice.int(3, 8, 'lot'), bids: [null, null, null] });
  },
  outcome({ sold, gains, resigned }, { lots }) {
    if (resigned !== null) return { result: 'resigned', scores: gains.map((_, seat) => Number(seat !== resigned)) };
    return sold < lots ? null : { result: 'sold', scores: gains.map((gain) => Number(gain === Math.max(...gains))) };
  },
  hidden: {
    view: ({ bids, ...open }, seat) => ({ ...open, bid: seat === null ? null : bids[seat] }),
    viewEvent: (event, seat) => ('bid' in event && event.seat !== seat ? null : event),
    viewAction: (action) => (action === 'resign' ? action : null),
    undoable: (action, before) => action !== 'resign' && before.sold === 0,
  },
  invariants: { 'no gain is negative': ({ gains }) => gains.every((gain) => gain >= 0) },
});

/** A match after these steps, each `[seat, action]`. */
export const played = (steps, from = startMatch(auction, createRng(1))) =>
  steps.reduce((match, [seat, action]) => {
    const result = play(match, action, { seat });
    if (!result.ok) throw new Error(result.error.message);
    return result.match;
  }, from);

/** A match after random bots have played up to that many more steps, the highest actor first. */
export function botsPlay(from, steps = Infinity, rng = createRng('bots')) {
  let match = from;
  for (let count = 0; count < steps && !match.game.outcome(match.state); count++) {
    const seat = match.game.actors(match.state).at(-1);
    match = played([[seat, choose(match, (_, { dice, actions }) => dice.pick(actions), rng, { seat })]], match);
  }
  return match;
}
