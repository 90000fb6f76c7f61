// An app's host, which is both run and compiled. `createHost` must take games and policies that are typed.
import type { Policy } from 'rollstep';
import { connect } from 'rollstep/client';
import { type Dragon, dragon } from 'rollstep/dragon';
import { duel } from 'rollstep/duel';
import { createHost } from 'rollstep/host';
import { WebSocket } from 'ws';

const careful: Policy<Dragon> = (view) => ({ type: view.player.health > 5 ? 'attack' : 'heal' });
const host = await createHost({
  games: [dragon, duel],
  bots: { dragon: careful, duel: async (_view, { actions }) => actions[0] },
  turnSeconds: (view: Dragon['view']) => 60 * view.player.health,
});
const { url } = await host.listen({ port: 0 });

const client = connect<typeof dragon>(url, { WebSocket });
const { id } = await client.create('dragon');
const table = client.open(await client.join(id, { name: 'Ada' }));
const { ok } = await table.play({ type: 'attack' });
console.log(`${ok} ${table.get()?.step}`);
table.close();
await host.close();
