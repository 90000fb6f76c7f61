// The schemas of the config, state, actions and events of the duel.

import * as z from 'zod/mini';
import { hasTwoDecimals } from './hundredths.js';

const stat = z.number().check(z.refine(hasTwoDecimals, 'a stat has at most two decimals; round it'));

const setting = (least: number, byDefault: number) => z._default(stat.check(z.gte(least), z.lte(1e9)), byDefault);
const whole = (least: number, most: number, byDefault: number) =>
  z._default(z.int().check(z.gte(least), z.lte(most)), byDefault);

const weights = z
  .strictObject({ attack: whole(0, 1e9, 60), harden: whole(0, 1e9, 20), poison: whole(0, 1e9, 20) })
  .check(z.refine(({ attack, harden }) => attack + harden > 0, 'attack or harden needs a weight above 0'));

const chance = z
  .strictObject({ n: whole(0, 1e9, 1), of: whole(1, 1e9, 2) })
  .check(z.refine(({ n, of }) => n <= of, 'n is above of; a chance is n out of of'));

/** The settings of the duel, each with its default. */
export const config = z
  .strictObject({
    player: z.prefault(
      z.strictObject({ health: setting(0.01, 100), damage: setting(0, 20), defense: setting(0, 5) }),
      {},
    ),
    opponent: z.prefault(
      z.strictObject({
        health: setting(0.01, 120),
        damage: setting(0, 16),
        defense: setting(0, 5),
        weights: z.prefault(weights, {}),
      }),
      {},
    ),
    strengthen: z.prefault(z.strictObject({ percent: whole(0, 1000, 10), maxDamage: setting(0, 1e9) }), {}),
    weaken: z.prefault(z.strictObject({ percent: whole(0, 100, 10), chance: z.prefault(chance, {}) }), {}),
    harden: z.prefault(z.strictObject({ defense: setting(0, 5) }), {}),
    poison: z.prefault(z.strictObject({ percent: whole(0, 1000, 50), turns: whole(1, 1e9, 6) }), {}),
  })
  .check(
    z.refine(
      ({ player, strengthen }) => player.damage <= strengthen.maxDamage,
      'player.damage is above strengthen.maxDamage; lower the one or raise the other',
    ),
  );

const stats = { health: stat, damage: stat, defense: stat };
const poison = { damage: stat, turns: z.int() };

/** The state of the duel: everything that changes during play. */
export const state = z.strictObject({
  round: z.int().check(z.gte(1)),
  player: z.strictObject({ ...stats, healed: z.boolean(), poison: z.nullable(z.strictObject(poison)) }),
  opponent: z.strictObject(stats),
});

/** The actions that the player can choose. */
export const action = z.strictObject({ type: z.enum(['attack', 'strengthen', 'weaken', 'heal']) });

/** The events that a step emits to report what happened. */
export const event = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('player-attacked'), damage: stat }),
  z.strictObject({ type: z.literal('player-strengthened'), damage: stat }),
  z.strictObject({ type: z.literal('player-weakened'), damage: stat, defense: stat }),
  z.strictObject({ type: z.literal('player-healed'), amount: stat }),
  z.strictObject({ type: z.literal('player-failed'), action: z.enum(['weaken', 'heal']) }),
  z.strictObject({ type: z.literal('opponent-attacked'), damage: stat }),
  z.strictObject({ type: z.literal('opponent-hardened'), defense: stat }),
  z.strictObject({ type: z.literal('opponent-poisoned'), ...poison }),
  z.strictObject({ type: z.literal('poison-hurt'), ...poison }),
]);

export type Config = z.infer<typeof config>;
export type State = z.infer<typeof state>;
export type Action = z.infer<typeof action>;
export type Event = z.infer<typeof event>;
