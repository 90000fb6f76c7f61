import { type Dungeon, dungeon, policies, text } from 'rollstep/dungeon';
import { exhibit } from './exhibit.js';

/** A last blow may take health below 0, which the page shows as 0. */
function withoutOverkill(event: Dungeon['event']): Dungeon['event'] {
  if (event.type !== 'round-ended') return event;
  return { ...event, playerHealth: Math.max(0, event.playerHealth), enemyHealth: Math.max(0, event.enemyHealth) };
}

const at = ({ row, col }: Dungeon['config']['exit']): string => `(${row}, ${col})`;

export default exhibit<Dungeon>({
  title: 'Dungeon',
  game: dungeon,
  text: { ...text, event: (event, config) => text.event(withoutOverkill(event), config) },
  goal: 'Reach the exit alive. Creatures may attack on the way, and the boss is deadly.',
  controls: () => [
    { action: { type: 'move', direction: 'up' }, keys: ['w', 'arrowup'] },
    { action: { type: 'move', direction: 'left' }, keys: ['a', 'arrowleft'] },
    { action: { type: 'move', direction: 'down' }, keys: ['s', 'arrowdown'] },
    { action: { type: 'move', direction: 'right' }, keys: ['d', 'arrowright'] },
    { action: { type: 'fight' }, keys: ['f'] },
    { action: { type: 'fight' }, keys: ['e'], label: 'finish', playOn: true },
  ],
  settings: ({ map, exit, player, boss }) => ({
    map,
    exit,
    player: { start: player.start },
    boss: boss && { start: boss.start, strategy: boss.strategy },
  }),
  settingsInWords: ({ player, exit, boss }) =>
    `start ${at(player.start)}, exit ${at(exit)}, ${boss ? `${boss.strategy} boss ${at(boss.start)}` : 'no boss'}`,
  recap: (before, after, rounds) =>
    `In ${rounds} rounds of fighting, you lost ${before.player.health - Math.max(0, after.player.health)} health.`,
  draws: { 'boss move': (_, { events }) => events.find((event) => event.type === 'boss-moved')?.direction },
  odds: {
    maxStates: 700_000,
    policy: policies.evade,
    play: 'take the shortest way, round the boss where one is found',
  },
});
