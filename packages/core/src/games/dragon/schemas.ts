// The schemas of the config, state, actions and events of the dragon fight.

import * as z from 'zod/mini';

const whole = (least: number, byDefault: number) => z._default(z.int().check(z.gte(least), z.lte(1e9)), byDefault);

const range = (min: number, max: number) =>
  z.prefault(
    z
      .strictObject({ min: whole(0, min), max: whole(0, max) })
      .check(z.refine((given) => given.min <= given.max, 'min is above max; lower min or raise max')),
    {},
  );

const attackRoll = z
  .strictObject({ sides: whole(1, 6), missUpTo: whole(0, 1), weakPointFrom: whole(1, 6) })
  .check(z.refine((roll) => roll.missUpTo < roll.weakPointFrom, 'missUpTo must be below weakPointFrom'));

const player = z
  .strictObject({
    health: whole(1, 10),
    maxHealth: z._default(z.nullable(z.int().check(z.gte(1))), null),
    attackRoll: z.prefault(attackRoll, {}),
    damage: range(1, 4),
    heal: range(3, 8),
  })
  .check(
    z.refine(
      ({ health, maxHealth }) => maxHealth === null || health <= maxHealth,
      'health is above maxHealth; lower player.health or raise player.maxHealth',
    ),
  );

/** The settings of the dragon fight, each with its default. */
export const config = z.strictObject({
  player: z.prefault(player, {}),
  dragon: z.prefault(z.strictObject({ health: whole(1, 20), tail: range(1, 3), claw: range(3, 5) }), {}),
});

const fighter = z.strictObject({ health: z.int() });

/** The state of the dragon fight: everything that changes during play. */
export const state = z.strictObject({ player: fighter, dragon: fighter });

/** The actions that the player can choose. */
export const action = z.strictObject({ type: z.enum(['attack', 'heal', 'wait']) });

/** The events that a step emits to report what happened. */
export const event = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('player-missed') }),
  z.strictObject({ type: z.literal('player-struck'), damage: z.int(), weakPoint: z.boolean() }),
  z.strictObject({ type: z.literal('player-healed'), amount: z.int() }),
  z.strictObject({ type: z.literal('player-waited') }),
  z.strictObject({ type: z.literal('dragon-laughed') }),
  z.strictObject({ type: z.literal('dragon-struck'), move: z.enum(['tail', 'claw']), damage: z.int() }),
]);

export type Config = z.infer<typeof config>;
export type State = z.infer<typeof state>;
export type Action = z.infer<typeof action>;
export type Event = z.infer<typeof event>;
