import { isDeepStrictEqual } from 'node:util';
import { createRng, roll } from 'rollstep';
import { play, startMatch, viewTimeline } from 'rollstep/replay';
import { expect, it, vi } from 'vitest';
import deckBuilder from '../../../examples/deck-builder/index.js';
import { fakeClock, host, newFolder } from '../../../test/host/host.js';
import { nextMove, playUntil, store } from '../../../test/host/matches.js';

// A leak is planted between the rules and the wire, where the game's own checks would not see it.
const planted = vi.hoisted(() => ({ leak: undefined }));
vi.mock('./routes.js', async (original) => {
  const routes = await original();
  return {
    ...routes,
    async route(lobby, request) {
      const [status, body] = await routes.route(lobby, request).catch(routes.refused);
      const { state } = lobby.rooms.get(request.url.pathname.split('/')[2]).ledger.match;
      return [status, planted.leak?.(body, state) ?? body];
    },
  };
});

const PROBES = [
  { type: 'anchor' },
  { type: 'discard', card: 'beacon' },
  { type: 'play', card: 'squall' },
  { type: 'chart', cards: ['skiff'] },
  { type: 'peek' },
];

/** The same state, but with every rival's cards dealt afresh among its hand, deck and discards. */
function redeal(state, viewer, seed) {
  const players = state.players.map((player, seat) => {
    if (seat === viewer) return player;
    const { hand, deck, discards } = player;
    const [cards] = roll(createRng(`${seed} ${seat}`), (dice) => dice.shuffle([...hand, ...deck, ...discards]));
    const take = (pile): string[] => cards.splice(0, pile.length);
    return { ...player, hand: take(hand).sort(), deck: take(deck), discards: take(discards).sort() };
  });
  return { ...state, players };
}

/** A move in each world that the rules show alike to the viewer, such as two different cards discarded face down. */
function twinMoves(worlds, viewer, seed) {
  const seenAfter = (match, seat, action) =>
    viewTimeline(play(match, action, { seat }).match, viewer, match.length + 1);
  const [one, other] = worlds;
  for (let attempt = 0; attempt < 10; attempt++) {
    const { seat, action } = nextMove(one, `${seed} ${attempt}`);
    const seen = seenAfter(one, seat, action);
    const twin = other.game
      .actionsOf(other.state, seat)
      .find((each) => isDeepStrictEqual(seenAfter(other, seat, each), seen));
    if (twin) return { seat, actions: [action, twin] };
  }
  return undefined;
}

/** Plays twin worlds on a server, and gives all that it sent the viewer in each. */
async function transcripts(seed) {
  const seats = 2 + (seed % 3);
  const viewer = seed % 5 === 4 ? null : seed % seats;
  const game = deckBuilder.configure({
    seats,
    cards: { squall: { dealt: 2 }, chart: { dealt: 1 }, anchor: { dealt: 1 } },
  });
  const { state, rng } = playUntil(game, seed, ({ length }) => length === seed);
  let worlds = [state, redeal(state, viewer, seed)].map((from) => startMatch(game, rng, { from }));
  const folder = newFolder();
  const ids = worlds.map((world) => store(folder, world));
  const { show, act, page, history, close } = await host(deckBuilder, { importFrom: folder });
  const sent = [[], []];
  const both = (ask) => Promise.all(ids.map(async (id, world) => sent[world].push(await ask(id, world))));

  let secretSteps = 0;
  for (
    let move;
    worlds[0].length < 25 && !game.outcome(worlds[0].state) && (move = twinMoves(worlds, viewer, seed));
  ) {
    const { seat, actions } = move;
    if (!isDeepStrictEqual(worlds[0].state, worlds[1].state)) secretSteps += 1;
    const probe = PROBES[worlds[0].length % PROBES.length];
    if (viewer === null || !play(worlds[0], probe, { seat: viewer }).ok) await both((id) => act(id, viewer, probe));
    await both(async (id, world) => {
      const reply = await act(id, seat, actions[world]);
      expect(reply.status).toBe(200);
      return seat === viewer ? reply : show(id, viewer);
    });
    worlds = worlds.map((match, world) => play(match, actions[world], { seat }).match);
    await both((id) => page(id, viewer, worlds[0].length));
  }
  await both((id) => history(id, viewer));
  await close();
  return { texts: sent.map((replies) => JSON.stringify(replies)), secretSteps };
}

it.each([0, 5, 10, 15])(
  "sends a seat the same in worlds that differ only in others' secrets, from seed %i",
  async (first) => {
    fakeClock();
    let compared = 0;
    for (let seed = first; seed < first + 5; seed++) {
      const { texts, secretSteps } = await transcripts(seed);
      expect(texts[1], `seed ${seed}`).toBe(texts[0]);
      compared += secretSteps;
    }
    expect(compared).toBeGreaterThan(75);
  },
);

it.each([
  ['a position', (body, hand) => body.view && { ...body, hand }],
  ['an error', (body, hand) => body.error && { error: { ...body.error, message: `Seat 1 holds ${hand}.` } }],
  ['the history', (body, hand) => body.steps && { ...body, steps: body.steps.map((step) => ({ ...step, hand })) }],
])("notices a rival's hand planted in %s", async (_, leak) => {
  fakeClock();
  planted.leak = (body, state) => leak(body, state.players[1].hand);
  const { texts } = await transcripts(0).finally(() => (planted.leak = undefined));
  expect(texts[1]).not.toBe(texts[0]);
});
