// The prompts and messages with which the dungeon is played in a terminal or a browser.

import type { Text } from '../../index.js';
import { type Direction, samePlace } from './grid.js';
import type { Dungeon } from './rules.js';
import type { Config, State } from './schemas.js';

const KEYS = { up: 'w', left: 'a', down: 's', right: 'd' };
const DIRECTION_OF: Record<string, Direction> = { w: 'up', a: 'left', s: 'down', d: 'right' };

const nameOf = (enemy: 'boss' | 'creature', config: Config): string => config[enemy]?.name ?? enemy;

/** The text of the dungeon: its prompts and map, how typed lines become moves, and how events are told. */
export const text = {
  scene: (state, config) => `${drawMap(state, config)}\nHealth: ${state.player.health}`,
  prompt: 'Please enter a direction w,a,s,d or E to exit:',
  keys: KEYS,

  read(line) {
    const keys = line.trim().toLowerCase();
    if (keys === 'e') return { kind: 'quit' };
    if (!/^[wasd]+$/.test(keys))
      return { kind: 'mistake', message: 'That input is invalid. Type w, a, s or d to move, or E to exit.' };
    return { kind: 'play', actions: Array.from(keys, (key) => ({ type: 'move', direction: DIRECTION_OF[key]! })) };
  },

  automatic: (action) => action.type === 'fight',
  action: (action) => (action.type === 'move' ? action.direction : 'fight'),

  event(event, config) {
    switch (event.type) {
      case 'player-moved':
        return `You move ${event.direction}.`;
      case 'boss-moved':
        return `The ${nameOf('boss', config)} moves ${event.direction}.`;
      case 'fight-began':
        return `${event.enemy === 'boss' ? 'The' : 'A'} ${nameOf(event.enemy, config)} attacks!`;
      case 'player-struck':
        return event.hit ? `  You hit the ${nameOf(event.enemy, config)} for ${event.damage}.` : '  You miss.';
      case 'enemy-struck':
        return `  The ${nameOf(event.enemy, config)} ${event.hit ? `hits you for ${event.damage}` : 'misses'}.`;
      case 'round-ended':
        return `  Your health: ${event.playerHealth}. ${nameOf(event.enemy, config)}'s health: ${event.enemyHealth}.`;
      case 'enemy-died':
        return `The ${nameOf(event.enemy, config)} is dead.`;
    }
  },

  outcome: ({ result }, { player }) =>
    result === 'escaped' ? `You escaped the dungeon with ${player.health} health!` : 'You were defeated.',
} satisfies Text<Dungeon>;

/** Draws the map inside a border, two characters to a cell: `p` is the player, `m` the boss and `E` the exit. */
function drawMap({ player, boss }: State, { map, exit }: Config): string {
  const cells = map.map((row) => row.map((cell): string => (cell === 1 ? '##' : '  ')));
  cells[exit.row]![exit.col] = 'E ';
  if (boss) cells[boss.row]![boss.col] = 'm ';
  cells[player.row]![player.col] = boss && samePlace(boss, player) ? 'pm' : 'p ';
  const edge = `+${'--'.repeat(map[0]!.length)}+`;
  return [edge, ...cells.map((row) => `|${row.join('')}|`), edge].join('\n');
}
