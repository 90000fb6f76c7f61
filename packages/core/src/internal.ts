// `rollstep/internal`: what the command and the playground share with core. Any release may change it.
export { aFunction, aString, checkMembers, type Expectation, optional } from './engine/options.js';
export { isNearMiss } from './near-miss.js';
