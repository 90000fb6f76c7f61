import { defineGame } from 'rollstep';
import * as z from 'zod';

/** A state of 1,000 objects, of which each step changes one. It never ends. */
export const army = defineGame({
  id: 'army',
  version: 1,
  state: z.strictObject({ units: z.array(z.strictObject({ id: z.int(), wounds: z.int() })), turn: z.int() }),
  action: z.strictObject({ type: z.literal('strike') }),
  setup: () => ({ units: Array.from({ length: 1000 }, (_, id) => ({ id, wounds: 0 })), turn: 0 }),
  actions: () => [{ type: 'strike' as const }],
  apply(state, _, { dice }) {
    state.units[dice.int(0, 999)]!.wounds++;
    state.turn++;
  },
  outcome: () => null,
});
