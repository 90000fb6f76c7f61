import type { Turn } from '../../index.js';
import { samePlace } from './grid.js';
import type { Config, Event, State } from './schemas.js';

type Enemy = 'boss' | 'creature';

/** Whom the player is fighting, if anyone. */
export function enemyOf({ player, boss, creature }: State): Enemy | null {
  if (creature) return 'creature';
  return boss && samePlace(boss, player) ? 'boss' : null;
}

/** One round, not a whole fight: a fight has no longest length, and every step must have finitely many outcomes. */
export function fightRound(state: State, enemy: Enemy, { config, dice, emit }: Turn<Config, Event>): void {
  const { player } = state;
  const foe = state[enemy]!;

  function strike(side: 'player' | 'enemy'): void {
    const [target, fullDamage] = side === 'player' ? [foe, config.player.damage] : [player, config[enemy]!.damage];
    const hit = dice.chance(config.fight.hitPercent, 100, `${side} hits`);
    const damage = hit ? fullDamage : 0;
    target.health -= damage;
    emit({ type: `${side}-struck`, enemy, hit, damage });
  }

  const playerFirst = dice.chance(config.fight.firstStrikePercent, 100, 'player strikes first');
  strike(playerFirst ? 'player' : 'enemy');
  if (player.health > 0 && foe.health > 0) strike(playerFirst ? 'enemy' : 'player');

  emit({ type: 'round-ended', enemy, playerHealth: player.health, enemyHealth: foe.health });
  if (foe.health > 0) return;
  state[enemy] = null;
  emit({ type: 'enemy-died', enemy });
}
