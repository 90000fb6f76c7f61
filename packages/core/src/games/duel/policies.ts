import type { Policy } from '../../index.js';
import type { Duel } from './rules.js';

/** The planner weighs strengthening for up to this many rounds. */
const FORESIGHT = 16;

/** It plans for the opponent to harden this many times as often as on average, since too weak a blow is what loses. */
const CAUTION = 1.8;

/** Ways to fight the duel. */
export const policies: Readonly<Record<'attack' | 'strengthen' | 'planner', Policy<Duel>>> = {
  /** Always attack. */
  attack: () => ({ type: 'attack' }),

  /** Heal once, below a quarter of full health; else strengthen until damage is up by 45%; else attack. */
  strengthen({ player }, { config }) {
    if (!player.healed && player.health < config.player.health / 4) return { type: 'heal' };
    const enough = Math.min(config.player.damage * 1.45, config.strengthen.maxDamage);
    return { type: player.damage < enough && config.strengthen.percent > 0 ? 'strengthen' : 'attack' };
  },

  /** Strengthen while that saves turns, and heal just before a blow that could be fatal. */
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

/** How many attacks take that much health, if the first deals `blow` and each deals `hardening` less than the last. */
function attacksToWin(health: number, blow: number, hardening: number): number {
  // The sum of an arithmetic series, solved for its length.
  const middle = blow + hardening / 2;
  const square = middle ** 2 - 2 * hardening * health;
  return blow > 0 && square >= 0 ? (2 * health) / (middle + Math.sqrt(square)) : Infinity;
}
