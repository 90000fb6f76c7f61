import { createRng } from 'rollstep';
import { dragon } from 'rollstep/dragon';
import type { Engine, Expected } from '../games.js';
import { boardgameIo, type Rulebook, xstate } from '../peers.js';

type Fight = { player: { health: number }; dragon: { health: number } };

/** The dragon's default rules once more, for the other engines. */
const rules: Rulebook<Fight, { type: 'attack' }> = {
  setup: () => ({ player: { health: 10 }, dragon: { health: 20 } }),
  choose: () => ({ type: 'attack' }),
  apply(fight, _, { Die }) {
    const roll = Die(6);
    if (roll > 1) fight.dragon.health -= Die(4) + (roll === 6 ? Die(4) : 0);
    if (fight.dragon.health <= 0) return;
    const move = Die(3);
    if (move > 1) fight.player.health -= Die(3) + (move === 3 ? 2 : 0);
  },
  copyFor: (fight) => ({ player: { ...fight.player }, dragon: { ...fight.dragon } }),
  isOver: (fight) => fight.player.health <= 0 || fight.dragon.health <= 0,
  isWon: (fight) => fight.dragon.health <= 0,
};

/** The dragon, always attacking. */
export const expected: Expected = { winRate: 0.1942, meanSteps: 5.38 };

/** The dragon on rollstep's `step`. */
export const rollstep: Engine = (seed) => {
  let position = dragon.init(createRng(seed));
  return () => {
    let steps = 0;
    for (; !rules.isOver(position.state); steps++)
      position = dragon.step(position.state, { type: 'attack' }, position.rng);
    return { steps, won: rules.isWon(position.state) };
  };
};

/** The dragon on the other engines. */
export const peers: Record<string, Engine> = { ...boardgameIo(rules), ...xstate(rules) };
