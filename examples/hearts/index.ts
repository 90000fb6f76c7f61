// Hearts as a script. Play a deal with `npx rollstep play examples/hearts/index.ts --set oneDeal=true --bot 1=cautious
// --bot 2=cautious --bot 3=cautious`.
import type { Policy } from 'rollstep';
import { cautious } from './bot.js';
import { type Hearts, hearts } from './rules.js';

export default hearts;

export const policies: Record<'cautious', Policy<Hearts>> = { cautious };
