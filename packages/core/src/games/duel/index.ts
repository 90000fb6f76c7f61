import { duel } from './rules.js';

export { policies } from './policies.js';
export { type Duel, duel, duel as default } from './rules.js';
export { text } from './text.js';

/** `init` and `step` for the default config. */
export const { init, step } = duel;
