// `rollstep/internal`: what the command and the playground share with core. Any release may change it.

export type { Configured } from './engine/config.js';
export { bindGame } from './engine/define-game.js';
export {
  aFunction,
  aString,
  checkMembers,
  type Expectation,
  namedFunctions,
  optional,
  orNone,
} from './engine/options.js';
export { rulesOf } from './engine/rules.js';
export { frozenCopy } from './json/copy.js';
export { jsonFaultLine } from './json/fault-line.js';
export { isNearMiss } from './near-miss.js';
