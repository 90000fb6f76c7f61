import { type Dragon, dragon, policies, text } from 'rollstep/dragon';
import { exhibit } from './exhibit.js';

export default exhibit<Dragon>({
  title: 'Dragon',
  game: dragon,
  text,
  goal: 'Bring the dragon’s health to 0 before it does the same to you. It answers each of your actions.',
  controls: () => [
    { action: { type: 'attack' }, keys: ['a'] },
    { action: { type: 'heal' }, keys: ['h'] },
    { action: { type: 'wait' }, keys: ['w'] },
  ],
  draws: {
    'attack roll'(roll, { events }) {
      const blow = events.find((event) => event.type === 'player-struck');
      return `${roll}, ${blow ? (blow.weakPoint ? 'a weak point' : 'a hit') : 'a miss'}`;
    },
    'dragon move': (roll) => ['laugh', 'tail', 'claw'][roll - 1],
  },
  odds: { maxStates: 50_000, policy: policies.careful, play: 'heal whenever one blow could kill you, and else attack' },
});
