import type { Dice } from '../random/dice.js';

/** A policy for any game: each legal action is as likely as any other. */
export function randomPolicy<Action>(
  _view: unknown,
  { actions, dice }: { readonly actions: readonly Action[]; readonly dice: Dice },
): Action {
  return dice.pick(actions, 'random action');
}
