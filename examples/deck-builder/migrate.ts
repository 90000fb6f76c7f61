// How a save of an older version becomes one of the next.
import { settings } from './cards.js';
import type { Config, State } from './schemas.js';
import { stateV1 } from './v1.js';

/**
 * Each shuffled deck becomes a sorted pile of the same cards. A squall that is under way stays as it was played: its
 * rivals must discard, and get no chance to answer.
 */
export function fromVersion1(saved: { state: unknown; config: unknown }): { state: State; config: Config } {
  const { discarding, ...table } = stateV1.parse(saved.state);
  const players = table.players.map((player) => ({ ...player, deck: [...player.deck].sort() }));
  return {
    state: { ...table, players, squall: { asked: [], exposed: discarding } },
    config: { ...settings.parse(saved.config), anchorRenown: 1 },
  };
}
