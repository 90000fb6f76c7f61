// `rollstep/internal`: what the command and the playground share with core. Any release may change it.

export { scoreMeasures } from './analysis/balance/mean-score.js';
export { unscaledOf } from './analysis/balance/point.js';
export { largestFirst } from './analysis/balance/sensitivity.js';
export { type Shortfall, shortfallOf, withShortfall } from './analysis/exact/warnings.js';
export { equilibriumWithOpenings, type Opening } from './analysis/hidden/openings.js';
export { createSeedPlayer, type SeedResult } from './analysis/simulation/arrangements.js';
export { mergeNamed } from './analysis/simulation/merge.js';
export { PairedSample } from './analysis/simulation/paired-sample.js';
export { largeConfigFault, largeStateFault } from './engine/large-input.js';
export {
  aFunction,
  aString,
  checkMembers,
  type Expectation,
  namedFunctions,
  optional,
  orNone,
} from './engine/options.js';
export { warningsFrom, warningsOf } from './engine/policy-warnings.js';
export { restoreConfig, type StoredConfig, storeConfig } from './engine/stored-config.js';
export { createAdviser } from './front-end/adviser.js';
export { createMenu } from './front-end/menu.js';
export { namesSeats } from './front-end/names-seats.js';
export { canonical } from './json/canonical.js';
export { readPath, valueAt } from './json/json.js';
export { withOverride } from './json/override.js';
export { jsonOrText, parseJson } from './json/parse.js';
export { escapeCharacter, escapeControls } from './json/show.js';
export { hasMoreValues } from './json/size.js';
export { isNearMiss } from './near-miss.js';
export { automaticAction, playAutomatic } from './replay/automatic.js';
export { sizeOf } from './replay/line-size.js';
export { retell } from './testing/retell.js';
