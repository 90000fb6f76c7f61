// A game that only writes down what each seat plays. Run as a child process, this waits to be sent a file or a Postgres
// URL, hosts the game there, and sends back its own URL.
import { once } from 'node:events';
import { defineGame } from 'rollstep';
import { createHost, postgresStore, sqliteStore } from 'rollstep/host';
import * as z from 'zod';

export const NUMBERS = 20;

/** Both seats may play at any time, so the rules themselves would accept a move twice. */
export const tally = defineGame({
  id: 'tally',
  version: 1,
  seats: 2,
  state: z.object({ played: z.array(z.array(z.int())) }),
  action: z.int(),
  setup: () => ({ played: [[], []] }),
  actors: () => [0, 1],
  actions: () => Array.from({ length: NUMBERS }, (_, number) => number),
  apply(state, number, { seat }) {
    state.played[seat].push(number);
  },
  outcome: () => null,
});

if (process.argv[1] === import.meta.filename) {
  process.on('disconnect', () => process.exit());
  const [place] = await once(process, 'message');
  const store = place.startsWith('postgres') ? postgresStore(place) : sqliteStore(place);
  const host = await createHost({ games: [tally], store, limits: false });
  process.send(await host.listen({ port: 0 }));
}
