// What version 2 adds to the table: a squall in two parts, and the anchor that answers it.
import * as z from 'zod';
import { settings } from './cards.js';
import { seat, table, tableAction } from './table.js';

/** `anchorRenown` is what a seat gains by dropping an anchor in a squall. */
export const config = settings.extend({ anchorRenown: z.int().min(0).max(30).default(1) });
export type Config = z.infer<typeof config>;

/** In a squall, `asked` have yet to answer, and `exposed` have passed and must discard. Both are empty otherwise. */
export const state = table.extend({ squall: z.strictObject({ asked: z.array(seat), exposed: z.array(seat) }) });
export type State = z.infer<typeof state>;

/** A rival answers a squall with `anchor` or `pass`. */
export const action = z.discriminatedUnion('type', [
  ...tableAction.options,
  z.strictObject({ type: z.literal('anchor') }),
  z.strictObject({ type: z.literal('pass') }),
]);
export type Action = z.infer<typeof action>;
