// `rollstep/internal`: what the command and the playground share with core. Any release may change it.
export {
  aFunction,
  aString,
  checkMembers,
  type Expectation,
  namedFunctions,
  optional,
  orNone,
} from './engine/options.js';
export { jsonFaultLine } from './json/fault-line.js';
export { isNearMiss } from './near-miss.js';
