// Hearts as a script. Play a deal with `npx rollstep play examples/hearts/index.ts --set oneDeal=true --bot 1=cautious
// --bot 2=cautious --bot 3=cautious`.
import type { Policy } from 'rollstep';
import { cautious } from './bot.js';
import { type Hearts, hearts } from './rules.js';

export default hearts;

export const policies: Record<'cautious', Policy<Hearts>> = { cautious };

/**
 * Tells `rollstep check` that everyone may learn who holds the two of clubs, since that seat leads. It shows after the
 * last pass, and after the last card of every third deal in four, because the next deal has no passing.
 */
export function reveals(action: Hearts['action'], { script, hands, deals }: Hearts['state']): (number | null)[] {
  const showsLeader =
    action.type === 'pass' ? script?.asking.length === 1 : deals % 4 === 2 && hands.flat().length === 1;
  return showsLeader ? [0, 1, 2, 3, null] : [];
}
