import { dungeon } from './rules.js';

export { fitPlaces } from './fit-places.js';
export { type MapError, type ParsedMap, parseMap } from './map/parse-map.js';
export { policies } from './policies.js';
export { type Dungeon, dungeon, dungeon as default } from './rules.js';
export { text } from './text.js';

/** `dungeon.init`: the first state under the default config, with the Rng to go on with. */
export const init = dungeon.init;

/** `dungeon.step`: plays one action under the default config, or says why it is refused. */
export const step = dungeon.step;
