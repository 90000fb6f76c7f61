// Entries are a stored format. The golden file holds one of each type, and neither it nor these rules may ever change.
import { readFileSync } from 'node:fs';
import { defineGame } from 'rollstep';
import { memoryStore } from 'rollstep/host';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { serve } from './harness.js';

const games = [1, 2].map((version) =>
  defineGame({
    id: 'count',
    version,
    seats: 2,
    state: z.object({ total: z.int(), turn: z.int(), die: z.int() }),
    action: z.enum(['add', 'roll']),
    setup: () => ({ total: 0, turn: 0, die: 0 }),
    actor: ({ turn }) => turn,
    actions: () => ['add', 'roll'],
    apply(state, action, { dice }) {
      if (action === 'roll') state.die = dice.pick([1, 2, 3, 4, 5, 6]);
      else state.total += version;
      state.turn = 1 - state.turn;
    },
    outcome: ({ total }) => (total >= 5 ? { result: 'done', scores: [1, 0] } : null),
    ...(version === 2 && { migrate: { 1: (saved) => saved } }),
  }),
);

test('stored entries open whole, with their tokens, ids and rematch', async () => {
  const lines = readFileSync(new URL('../golden/host-entries.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const store = memoryStore();
  await store.append(lines.map((entry, revision) => ({ match: 'golden', revision, entry })));
  const { open, raw, logs, entries } = await serve({ games, store });
  const ticket = { match: 'golden', seat: 0, token: 'C6LnP6OZEB-oBm2dCCXRdrO4oPCEJYsl' };
  const table = open(ticket);
  const steps = (await table.history()).map(({ seat, action, view }) => [seat, action, view.total]);
  expect(steps).toEqual([
    [null, null, 0],
    [0, 'roll', 0],
    [1, 'add', 1],
    [0, 'add', 3],
    [1, 'add', 5],
  ]);
  expect(table.get()).toMatchObject({
    status: 'over',
    version: 2,
    revision: lines.length - 1,
    players: [
      { name: 'Ada', bot: false },
      { name: null, bot: true },
    ],
  });
  expect(await logs('golden')).toHaveLength(2);
  expect(await (await raw(ticket)).ask({ type: 'play', id: 'first', revision: 0, action: 'add' })).toEqual({
    id: 'first',
  });
  expect((await table.rematch()).match).toBe(JSON.parse(lines.at(-1)).match);
  expect(await entries('golden')).toHaveLength(lines.length);
});
