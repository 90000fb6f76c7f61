// A player crosses a maze to its exit. Creatures attack on the way, and a boss gives chase.

import { defineGame, type Turn, type TypesOf } from '../../index.js';
import { type Direction, isOpen, openDirections, samePlace, toward } from './grid.js';
import { pursue } from './routes.js';
import type { Config, Event, State } from './schemas.js';
import * as schemas from './schemas.js';

type Enemy = 'boss' | 'creature';
type DungeonTurn = Turn<Config, Event>;

/** The dungeon, with the default config. */
export const dungeon = defineGame({
  id: 'dungeon',
  version: 1,
  config: schemas.config,
  state: schemas.state,
  action: schemas.action,
  event: schemas.event,

  setup: ({ config: { player, boss } }) => ({
    player: { ...player.start, health: player.health },
    boss: boss && { ...boss.start, health: boss.health },
    creature: null,
  }),

  actions: (state, { map }): schemas.Action[] =>
    enemyOf(state)
      ? [{ type: 'fight' }]
      : openDirections(map, state.player).map((direction) => ({ type: 'move', direction })),

  refuse(state, action, { map }) {
    if (enemyOf(state))
      return action.type === 'fight' ? undefined : 'You cannot move while a fight is on. Fight first.';
    if (action.type === 'fight') return 'There is nothing here to fight. Move instead.';
    if (isOpen(map, toward(state.player, action.direction))) return undefined;
    return `You cannot move ${action.direction}: a wall is in the way.`;
  },

  apply(state, action, turn) {
    if (action.type === 'move') move(state, action.direction, turn);
    else fightRound(state, enemyOf(state)!, turn);
  },

  outcome(state, { exit }) {
    if (state.player.health <= 0) return { result: 'defeated', scores: [0] };
    if (samePlace(state.player, exit) && !enemyOf(state)) return { result: 'escaped', scores: [1] };
    return null;
  },

  invariants: {
    'the player and the boss stand on open cells': ({ player, boss }, { map }) =>
      isOpen(map, player) && (!boss || isOpen(map, boss)),
    'a dead enemy is gone': ({ boss, creature }) => (!boss || boss.health > 0) && (!creature || creature.health > 0),
    'the player fights one enemy at a time': ({ player, boss, creature }) =>
      !(creature && boss && samePlace(boss, player)),
    'nobody gains health': ({ player, boss, creature }, config) =>
      player.health <= config.player.health &&
      (boss?.health ?? 0) <= (config.boss?.health ?? 0) &&
      (creature?.health ?? 0) <= config.creature.health,
  },
});

/** The types of the dungeon: `Dungeon['state']`, `Policy<Dungeon>`. */
export type Dungeon = TypesOf<typeof dungeon>;

/**
 * The player steps, then the boss steps, and then a creature may attack. The move ends early if the player meets the
 * boss or reaches the exit.
 */
function move(state: State, direction: Direction, { config, dice, emit }: DungeonTurn): void {
  const { player, boss } = state;
  walk(player, direction);
  emit({ type: 'player-moved', direction });
  if (enemyOf(state)) return emit({ type: 'fight-began', enemy: 'boss' });
  if (samePlace(player, config.exit)) return;

  if (boss && config.boss) {
    const way =
      pursue(config.map, config.boss.strategy, boss, player) ??
      dice.pick(openDirections(config.map, boss), 'boss move');
    walk(boss, way);
    emit({ type: 'boss-moved', direction: way });
    if (enemyOf(state)) return emit({ type: 'fight-began', enemy: 'boss' });
  }

  if (dice.chance(config.creature.percent, 100, 'creature attacks')) {
    state.creature = { health: config.creature.health };
    emit({ type: 'fight-began', enemy: 'creature' });
  }
}

function walk(walker: State['player'], direction: Direction): void {
  const { row, col } = toward(walker, direction);
  walker.row = row;
  walker.col = col;
}

/** Returns the enemy that the player is fighting, or `null` if no fight is on. */
export function enemyOf({ player, boss, creature }: State): Enemy | null {
  if (creature) return 'creature';
  return boss && samePlace(boss, player) ? 'boss' : null;
}

/**
 * Plays one round of a fight. Chance decides who strikes first, and the other strikes back if still alive. A step is
 * one round because a whole fight has no upper bound on its length, and a step must have finitely many outcomes.
 */
function fightRound(state: State, enemy: Enemy, turn: DungeonTurn): void {
  const { config, dice, emit } = turn;
  const { player } = state;
  const opponent = state[enemy]!;

  if (dice.chance(config.fight.firstStrikePercent, 100, 'player strikes first')) {
    playerStrikes(state, enemy, turn);
    if (opponent.health > 0) enemyStrikes(state, enemy, turn);
  } else {
    enemyStrikes(state, enemy, turn);
    if (player.health > 0) playerStrikes(state, enemy, turn);
  }
  emit({ type: 'round-ended', enemy, playerHealth: player.health, enemyHealth: opponent.health });

  if (opponent.health <= 0) {
    state[enemy] = null;
    emit({ type: 'enemy-died', enemy });
  }
}

function playerStrikes(state: State, enemy: Enemy, { config, dice, emit }: DungeonTurn): void {
  const hit = dice.chance(config.fight.hitPercent, 100, 'player hits');
  const damage = hit ? config.player.damage : 0;
  state[enemy]!.health -= damage;
  emit({ type: 'player-struck', enemy, hit, damage });
}

function enemyStrikes(state: State, enemy: Enemy, { config, dice, emit }: DungeonTurn): void {
  const hit = dice.chance(config.fight.hitPercent, 100, 'enemy hits');
  const damage = hit ? config[enemy]!.damage : 0;
  state.player.health -= damage;
  emit({ type: 'enemy-struck', enemy, hit, damage });
}
