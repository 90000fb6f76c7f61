import { duel } from './rules.js';

export { policies } from './policies.js';
export { type Duel, duel, duel as default } from './rules.js';
export { text } from './text.js';

/** `duel.init`: the first state under the default config, with the Rng to go on with. */
export const init = duel.init;

/** `duel.step`: plays one action under the default config, or says why it is refused. */
export const step = duel.step;
