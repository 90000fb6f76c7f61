// The entry point `rollstep/duel`: the rules of the duel, its policies and its text.

import { duel } from './rules.js';

export { policies } from './policies.js';
export { type Duel, duel, duel as default } from './rules.js';
export { text } from './text.js';

/**
 * Returns the first state under the default config, with the Rng to pass to `step`. It is the same as `duel.init`.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { init } from 'rollstep/duel';
 *
 * console.log(init(createRng(1)).state.player.health); // 100
 * ```
 */
export const init = duel.init;

/**
 * Plays one action under the default config, or says why the action is refused. It is the same as `duel.step`.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { init, step } from 'rollstep/duel';
 *
 * const { state, rng } = init(createRng(1));
 * console.log(step(state, { type: 'attack' }, rng).ok); // true
 * ```
 */
export const step = duel.step;
