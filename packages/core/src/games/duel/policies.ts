import type { Policy } from '../../index.js';
import type { Duel } from './rules.js';

/** Ways to fight the duel. */
export const policies: Readonly<Record<'attack' | 'strengthen', Policy<Duel>>> = {
  /** Always attack. */
  attack: () => ({ type: 'attack' }),

  /** Heal once, below a quarter of full health; else strengthen until damage is up by 45%; else attack. */
  strengthen({ player }, { config }) {
    if (!player.healed && player.health < config.player.health / 4) return { type: 'heal' };
    const enough = Math.min(config.player.damage * 1.45, config.strengthen.maxDamage);
    return { type: player.damage < enough && config.strengthen.percent > 0 ? 'strengthen' : 'attack' };
  },
};
