// The entry point `rollstep/dungeon`: the rules of the dungeon, its policies and its text.

import { dungeon } from './rules.js';

export { fitPlaces } from './fit-places.js';
export { type MapError, type ParsedMap, parseMap } from './map/parse-map.js';
export { policies } from './policies.js';
export { type Dungeon, dungeon, dungeon as default } from './rules.js';
export { text } from './text.js';

/**
 * Returns the first state under the default config, with the Rng to pass to `step`. It is the same as `dungeon.init`.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { init } from 'rollstep/dungeon';
 *
 * console.log(init(createRng(1)).state.player.health); // 400
 * ```
 */
export const init = dungeon.init;

/**
 * Plays one action under the default config, or says why the action is refused. It is the same as `dungeon.step`.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { init, step } from 'rollstep/dungeon';
 *
 * const { state, rng } = init(createRng(1));
 * console.log(step(state, { type: 'move', direction: 'right' }, rng).ok); // true
 * ```
 */
export const step = dungeon.step;
