// A player with four abilities fights an opponent who attacks, hardens and poisons. One step is one round.

import { defineGame, type Turn, type TypesOf } from '../../index.js';
import { minus, percentOf, plus } from './hundredths.js';
import * as schemas from './schemas.js';

type State = schemas.State;
type Fighter = State['opponent'];
type Round = Turn<schemas.Config, schemas.Event>;

/** The duel, with the default config. */
export const duel = defineGame({
  id: 'duel',
  version: 1,
  config: schemas.config,
  state: schemas.state,
  action: schemas.action,
  event: schemas.event,

  setup: ({ config: { player, opponent } }) => ({
    round: 1,
    player: { health: player.health, damage: player.damage, defense: player.defense, healed: false, poison: null },
    opponent: { health: opponent.health, damage: opponent.damage, defense: opponent.defense },
  }),
  actions: () => [{ type: 'attack' }, { type: 'strengthen' }, { type: 'weaken' }, { type: 'heal' }],

  apply(state, action, round) {
    const beganPoisoned = state.player.poison !== null;
    ABILITIES[action.type](state, round);
    if (state.opponent.health <= 0) return;

    opponentActs(state, beganPoisoned, round);
    if (beganPoisoned) poisonHurts(state, round);
    if (state.player.health > 0) state.round += 1;
  },

  outcome(state) {
    if (state.opponent.health <= 0) return { result: 'won', scores: [1] };
    if (state.player.health <= 0) return { result: 'lost', scores: [0] };
    return null;
  },

  // The round number affects no rule, so exact analysis treats states that differ only in `round` as one.
  key: ({ player, opponent }) => ({ player, opponent }),

  invariants: {
    'the player and the opponent are never both dead': ({ player, opponent }) =>
      player.health > 0 || opponent.health > 0,
    'nobody has more health than at the start': ({ player, opponent }, config) =>
      player.health <= config.player.health && opponent.health <= config.opponent.health,
    "the player's damage stays between its start and its ceiling": ({ player }, config) =>
      player.damage >= config.player.damage && player.damage <= config.strengthen.maxDamage,
    "the opponent's damage and defense are never negative": ({ opponent }) =>
      opponent.damage >= 0 && opponent.defense >= 0,
    'a poison has turns left': ({ player: { poison } }, config) =>
      poison === null || (poison.turns >= 1 && poison.turns <= config.poison.turns),
  },
});

/** The types of the duel: `Duel['state']`, `Policy<Duel>`. */
export type Duel = TypesOf<typeof duel>;

/** The effect of each action that the player can choose. */
const ABILITIES: Record<schemas.Action['type'], (state: State, round: Round) => void> = {
  attack({ player, opponent }, { emit }) {
    emit({ type: 'player-attacked', damage: hit(player, opponent) });
  },

  strengthen({ player }, { config: { strengthen }, emit }) {
    player.damage = Math.min(percentOf(player.damage, 100 + strengthen.percent), strengthen.maxDamage);
    emit({ type: 'player-strengthened', damage: player.damage });
  },

  weaken({ opponent }, { config: { weaken }, dice, emit }) {
    if (!dice.chance(weaken.chance.n, weaken.chance.of, 'weaken'))
      return emit({ type: 'player-failed', action: 'weaken' });
    opponent.damage = percentOf(opponent.damage, 100 - weaken.percent);
    opponent.defense = percentOf(opponent.defense, 100 - weaken.percent);
    emit({ type: 'player-weakened', damage: opponent.damage, defense: opponent.defense });
  },

  heal({ player }, { config, emit }) {
    if (player.healed) return emit({ type: 'player-failed', action: 'heal' });
    emit({ type: 'player-healed', amount: minus(config.player.health, player.health) });
    player.health = config.player.health;
    player.healed = true;
  },
};

const OPPONENT_MOVES = ['attack', 'harden', 'poison'] as const;

/** The opponent attacks, hardens or poisons at random. It never poisons a player who began the round poisoned. */
function opponentActs({ player, opponent }: State, beganPoisoned: boolean, { config, dice, emit }: Round): void {
  const { attack, harden, poison } = config.opponent.weights;
  const move =
    OPPONENT_MOVES[dice.weighted(beganPoisoned ? [attack, harden] : [attack, harden, poison], 'opponent move')];
  if (move === 'attack') {
    emit({ type: 'opponent-attacked', damage: hit(opponent, player) });
  } else if (move === 'harden') {
    opponent.defense = plus(opponent.defense, config.harden.defense);
    emit({ type: 'opponent-hardened', defense: opponent.defense });
  } else {
    player.poison = { damage: percentOf(opponent.damage, config.poison.percent), turns: config.poison.turns };
    emit({ type: 'opponent-poisoned', ...player.poison });
  }
}

/** Poison deals its damage, ignoring defense, and wears off when its turns run out. */
function poisonHurts({ player }: State, { emit }: Round): void {
  const poison = player.poison!;
  player.health = minus(player.health, poison.damage);
  poison.turns -= 1;
  emit({ type: 'poison-hurt', damage: poison.damage, turns: poison.turns });
  if (poison.turns === 0) player.poison = null;
}

/** A hit deals the attacker's damage less the target's defense, and never less than 0. Returns the damage dealt. */
function hit(attacker: Fighter, target: Fighter): number {
  const damage = Math.max(0, minus(attacker.damage, target.defense));
  target.health = minus(target.health, damage);
  return damage;
}
