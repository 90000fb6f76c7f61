import type { Policy } from '../../index.js';
import type { Dragon } from './rules.js';

/** Ways to fight the dragon. */
export const policies: Readonly<Record<'attack' | 'careful', Policy<Dragon>>> = {
  /** Always attack. */
  attack: () => ({ type: 'attack' }),

  /** Heal while one blow could kill and there is health to gain; otherwise attack. */
  careful({ player }, { config }) {
    const inDanger = player.health <= Math.max(config.dragon.tail.max, config.dragon.claw.max);
    return { type: inDanger && player.health !== config.player.maxHealth ? 'heal' : 'attack' };
  },
};
