import { dragon } from './rules.js';

export { policies } from './policies.js';
export { type Dragon, dragon, dragon as default } from './rules.js';
export { text } from './text.js';

/** `dragon.init`: the first state under the default config, with the Rng to go on with. */
export const init = dragon.init;

/** `dragon.step`: plays one action under the default config, or says why it is refused. */
export const step = dragon.step;
