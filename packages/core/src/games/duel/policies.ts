// Ready-made policies for the duel. A simulation's identity hashes the source text of its policy, so editing one of
// these functions stops stored simulations from merging with new ones.

import type { Policy } from '../../index.js';
import type { Duel } from './rules.js';

/** The `planner` policy considers strengthening for up to this many rounds. */
const FORESIGHT = 16;

/**
 * The `planner` policy assumes that the opponent hardens this many times as often as it does on average, because games
 * are lost when the player's attacks become too weak.
 */
const CAUTION = 1.8;

/** The built-in policies for the duel, by name. */
export const policies: Readonly<Record<'attack' | 'strengthen' | 'planner', Policy<Duel>>> = {
  /** Always attacks. */
  attack: () => ({ type: 'attack' }),

  /**
   * Heals once, below a quarter of full health. Otherwise it strengthens until damage is up by 45%, and then attacks.
   */
  strengthen({ player }, { config }) {
    if (!player.healed && player.health < config.player.health / 4) return { type: 'heal' };
    const enough = Math.min(config.player.damage * 1.45, config.strengthen.maxDamage);
    return { type: player.damage < enough && config.strengthen.percent > 0 ? 'strengthen' : 'attack' };
  },

  /**
   * Strengthens while doing so shortens the fight, heals just before a round that could be fatal, and otherwise
   * attacks.
   */
  planner({ player, opponent }, { config }) {
    if (player.damage - opponent.defense >= opponent.health) return { type: 'attack' };
    const worstRound = Math.max(0, opponent.damage - player.defense) + (player.poison?.damage ?? 0);
    if (!player.healed && player.health <= worstRound + 1e-9) return { type: 'heal' };

    const { attack, harden, poison } = config.opponent.weights;
    const hardening = (CAUTION * config.harden.defense * harden) / (attack + harden + poison);
    const now = attacksToWin(opponent.health, player.damage - opponent.defense, hardening);
    let [damage, soonest] = [player.damage, Infinity];
    for (let rounds = 1; rounds <= FORESIGHT && rounds < Math.min(now, soonest); rounds++) {
      damage = Math.min(damage * (1 + config.strengthen.percent / 100), config.strengthen.maxDamage);
      const blow = damage - opponent.defense - hardening * rounds;
      soonest = Math.min(soonest, rounds + attacksToWin(opponent.health, blow, hardening));
    }
    const canGrow = config.strengthen.percent > 0 && player.damage < config.strengthen.maxDamage;
    return { type: soonest < now || (now === Infinity && canGrow) ? 'strengthen' : 'attack' };
  },
};

/**
 * Returns how many attacks it takes to deal `health` damage, if the first deals `blow` and each deals `hardening` less
 * than the one before.
 */
function attacksToWin(health: number, blow: number, hardening: number): number {
  // This solves the formula for the sum of an arithmetic series for the number of terms.
  const middle = blow + hardening / 2;
  const square = middle ** 2 - 2 * hardening * health;
  return blow > 0 && square >= 0 ? (2 * health) / (middle + Math.sqrt(square)) : Infinity;
}
