import { dungeon } from './rules.js';

export { fitPlaces } from './fit-places.js';
export { type MapError, type ParsedMap, parseMap } from './map/parse-map.js';
export { policies } from './policies.js';
export { type Dungeon, dungeon, dungeon as default } from './rules.js';
export { text } from './text.js';

/** `init` and `step` for the default config. */
export const { init, step } = dungeon;
