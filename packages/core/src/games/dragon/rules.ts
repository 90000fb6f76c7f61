// A player and a dragon trade blows until one falls. One step is one round, and the player acts first.

import { defineGame, type Turn, type TypesOf } from '../../index.js';
import type { State } from './schemas.js';
import * as schemas from './schemas.js';

type Round = Turn<schemas.Config, schemas.Event>;

/** The dragon fight, with the default config. */
export const dragon = defineGame({
  id: 'dragon',
  version: 1,
  config: schemas.config,
  state: schemas.state,
  action: schemas.action,
  event: schemas.event,

  setup: ({ config }) => ({ player: { health: config.player.health }, dragon: { health: config.dragon.health } }),
  actions: () => [{ type: 'attack' }, { type: 'heal' }, { type: 'wait' }],

  apply(state, action, round) {
    if (action.type === 'attack') attack(state, round);
    else if (action.type === 'heal') heal(state, round);
    else round.emit({ type: 'player-waited' });

    if (state.dragon.health > 0) dragonActs(state, round);
  },

  outcome(state) {
    if (state.dragon.health <= 0) return { result: 'won', scores: [1] };
    if (state.player.health <= 0) return { result: 'lost', scores: [0] };
    return null;
  },

  invariants: {
    'the player and the dragon are never both dead': (state) => state.player.health > 0 || state.dragon.health > 0,
    'the dragon never gains health': (state, config) => state.dragon.health <= config.dragon.health,
    'the player never passes the maximum health': (state, config) =>
      state.player.health <= (config.player.maxHealth ?? Infinity),
  },
});

/** The types of the dragon fight: `Dragon['state']`, `Policy<Dragon>`. */
export type Dragon = TypesOf<typeof dragon>;

/** The player's attack roll misses, hits, or finds a weak point, which adds a second damage roll. */
function attack(state: State, { config, dice, emit }: Round): void {
  const { sides, missUpTo, weakPointFrom } = config.player.attackRoll;
  const roll = dice.int(1, sides, 'attack roll');
  if (roll <= missUpTo) return emit({ type: 'player-missed' });

  const { min, max } = config.player.damage;
  const weakPoint = roll >= weakPointFrom;
  const damage = dice.int(min, max, 'attack damage') + (weakPoint ? dice.int(min, max, 'weak point damage') : 0);
  state.dragon.health -= damage;
  emit({ type: 'player-struck', damage, weakPoint });
}

/** The player regains a rolled amount of health, up to `maxHealth` if the config sets one. */
function heal({ player }: State, { config, dice, emit }: Round): void {
  const rolled = dice.int(config.player.heal.min, config.player.heal.max, 'heal');
  const amount = Math.min(rolled, (config.player.maxHealth ?? Infinity) - player.health);
  player.health += amount;
  emit({ type: 'player-healed', amount });
}

/** The dragon laughs, swings its tail or swipes with its claw, each with the same chance. */
function dragonActs(state: State, { config, dice, emit }: Round): void {
  const roll = dice.int(1, 3, 'dragon move');
  if (roll === 1) return emit({ type: 'dragon-laughed' });

  const move = roll === 2 ? 'tail' : 'claw';
  const { min, max } = config.dragon[move];
  const damage = dice.int(min, max, move === 'tail' ? 'tail damage' : 'claw damage');
  state.player.health -= damage;
  emit({ type: 'dragon-struck', move, damage });
}
