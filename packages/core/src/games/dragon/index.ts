// The entry point `rollstep/dragon`: the rules of the dragon fight, its policies and its text.

import { dragon } from './rules.js';

export { policies } from './policies.js';
export { type Dragon, dragon, dragon as default } from './rules.js';
export { text } from './text.js';

/**
 * Returns the first state under the default config, with the Rng to pass to `step`. It is the same as `dragon.init`.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { init } from 'rollstep/dragon';
 *
 * console.log(init(createRng(1)).state.player.health); // 10
 * ```
 */
export const init = dragon.init;

/**
 * Plays one action under the default config, or says why the action is refused. It is the same as `dragon.step`.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { init, step } from 'rollstep/dragon';
 *
 * const { state, rng } = init(createRng(1));
 * console.log(step(state, { type: 'attack' }, rng).ok); // true
 * ```
 */
export const step = dragon.step;
