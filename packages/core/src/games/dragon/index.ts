import { dragon } from './rules.js';

export { policies } from './policies.js';
export { type Dragon, dragon, dragon as default } from './rules.js';
export { text } from './text.js';

/** `init` and `step` for the default config. */
export const { init, step } = dragon;
