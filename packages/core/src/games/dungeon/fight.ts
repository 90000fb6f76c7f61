// A fight goes round by round. Chance decides who strikes first, and the other strikes back if still alive.
import type { Turn } from '../../index.js';
import { samePlace } from './grid.js';
import type { Config, Event, State } from './schemas.js';

type Enemy = 'boss' | 'creature';
type Round = Turn<Config, Event>;

/** Whom the player is fighting, if anyone. */
export function enemyOf({ player, boss, creature }: State): Enemy | null {
  if (creature) return 'creature';
  return boss && samePlace(boss, player) ? 'boss' : null;
}

/** One round, not a whole fight: a fight has no longest length, and every step must have finitely many outcomes. */
export function fightRound(state: State, enemy: Enemy, round: Round): void {
  const { config, dice, emit } = round;
  const { player } = state;
  const foe = state[enemy]!;

  if (dice.chance(config.fight.firstStrikePercent, 100, 'player strikes first')) {
    playerStrikes(state, enemy, round);
    if (foe.health > 0) enemyStrikes(state, enemy, round);
  } else {
    enemyStrikes(state, enemy, round);
    if (player.health > 0) playerStrikes(state, enemy, round);
  }
  emit({ type: 'round-ended', enemy, playerHealth: player.health, enemyHealth: foe.health });

  if (foe.health <= 0) {
    state[enemy] = null;
    emit({ type: 'enemy-died', enemy });
  }
}

function playerStrikes(state: State, enemy: Enemy, { config, dice, emit }: Round): void {
  const hit = dice.chance(config.fight.hitPercent, 100, 'player hits');
  const damage = hit ? config.player.damage : 0;
  state[enemy]!.health -= damage;
  emit({ type: 'player-struck', enemy, hit, damage });
}

function enemyStrikes(state: State, enemy: Enemy, { config, dice, emit }: Round): void {
  const hit = dice.chance(config.fight.hitPercent, 100, 'enemy hits');
  const damage = hit ? config[enemy]!.damage : 0;
  state.player.health -= damage;
  emit({ type: 'enemy-struck', enemy, hit, damage });
}
