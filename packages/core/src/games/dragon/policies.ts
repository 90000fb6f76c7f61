// Ready-made policies for the dragon fight. A simulation's identity hashes the source text of its policy, so editing
// one of these functions stops stored simulations from merging with new ones.

import type { Policy } from '../../index.js';
import type { Dragon } from './rules.js';

/** The built-in policies for the dragon fight, by name. */
export const policies: Readonly<Record<'attack' | 'careful', Policy<Dragon>>> = {
  /** Always attacks. */
  attack: () => ({ type: 'attack' }),

  /** Heals while one blow from the dragon could kill and health is below its maximum, and otherwise attacks. */
  careful({ player }, { config }) {
    const inDanger = player.health <= Math.max(config.dragon.tail.max, config.dragon.claw.max);
    return { type: inDanger && player.health !== config.player.maxHealth ? 'heal' : 'attack' };
  },
};
