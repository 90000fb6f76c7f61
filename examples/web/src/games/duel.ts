import { type Duel, duel, policies, text } from 'rollstep/duel';
import { exhibit } from './exhibit.js';

export default exhibit<Duel>({
  title: 'Duel',
  game: duel,
  text,
  goal: 'Bring the opponent’s health to 0. A blow deals damage less defense, and you can heal only once.',
  controls: ({ strengthen }) => [
    { action: { type: 'attack' }, keys: ['a'] },
    { action: { type: 'strengthen' }, keys: ['s'], isSpent: ({ player }) => player.damage >= strengthen.maxDamage },
    { action: { type: 'weaken' }, keys: ['w'] },
    { action: { type: 'heal' }, keys: ['h'], isSpent: ({ player }) => player.healed },
  ],
  draws: {
    'opponent move': (index) => ['attack', 'harden', 'poison'][index],
    weaken: (worked) => (worked ? 'works' : 'is resisted'),
  },
  odds: {
    maxStates: 20_000,
    policy: policies.planner,
    play: 'strengthen while that saves turns, attack, and heal just before a fatal blow',
  },
});
