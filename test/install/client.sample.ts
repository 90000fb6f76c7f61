// A page's client, which is only compiled. It must be typed by its game, without Node's types.
import { useSyncExternalStore } from 'react';
import { connect } from 'rollstep/client';
import type { dragon } from 'rollstep/dragon';

const client = connect<typeof dragon>('http://localhost:8080', { WebSocket });
const table = client.open('id');

export const useHealth = (): number | undefined =>
  useSyncExternalStore(table.subscribe, table.get)?.view?.player.health;

await table.play({ type: 'attack' });
await client.create('dragon', { config: { player: { health: 20 } } });
// @ts-expect-error The dragon has no such action.
await table.play({ type: 'flee' });
// @ts-expect-error The dragon has no such setting.
await client.create('dragon', { config: { wings: 2 } });
// @ts-expect-error The view has no such member.
export const wings = table.get()?.view?.wings;
