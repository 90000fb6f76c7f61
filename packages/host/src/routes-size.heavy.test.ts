import { createRng } from 'rollstep';
import { play, startMatch } from 'rollstep/replay';
import { expect, it } from 'vitest';
import deckBuilder from '../../../examples/deck-builder/index.js';
import pig from '../../../examples/pig.js';
import { host, newFolder } from '../../../test/host/host.js';
import { nextMove, playUntil, store } from '../../../test/host/matches.js';
import { MAX_STEPS } from './decisions.js';

it('sends replies of about one size, early or late in a long match', async () => {
  const game = deckBuilder.configure({ seats: 4, rounds: 50 });
  const matches = [60, 600].map((steps) => playUntil(game, 1, ({ length }) => length === steps));
  expect(matches.map(({ length }) => length)).toEqual([60, 600]);
  const folder = newFolder();
  const ids = matches.map((match) => store(folder, match));
  const { show, act, page } = await host(deckBuilder, { importFrom: folder });

  async function sizes(id, match) {
    const { seat, action } = nextMove(match, 1);
    const replies = [show(id, seat), page(id, seat, 0), page(id, seat, match.length - 50)];
    return [...(await Promise.all(replies)), await act(id, seat, action)].map((reply) => JSON.stringify(reply).length);
  }
  const [early, late] = [await sizes(ids[0], matches[0]), await sizes(ids[1], matches[1])];
  // The match is 10 times as long. A view lists the seat's own cards, which grow only until the market is empty.
  for (const [index, size] of late.entries()) expect(size / early[index]).toBeLessThan(2);
});

it('stops a match at its limit of steps, and still serves it', async () => {
  let match = startMatch(pig.configure({ goal: 1_000_000 }), createRng(1));
  while (match.length < MAX_STEPS) match = play(match, match.game.actions(match.state)[0]).match;
  const folder = newFolder();
  const id = store(folder, match);
  const { act, show } = await host(pig, { importFrom: folder });
  const { seat, action } = nextMove(match, 1);
  expect((await act(id, seat, action)).error.code).toBe('too-long');
  expect(JSON.stringify(await show(id, seat)).length).toBeLessThan(500);
});
