// The entry point `rollstep/internal` exports the parts of core that the command and the playground need. It is not
// public API, and any release may change it.

export { scoreMeasures, unscaledOf } from './analysis/balance/point.js';
export { largestFirst } from './analysis/balance/sensitivity.js';
export { type Shortfall, shortfallOf, withShortfall } from './analysis/exact/warnings.js';
export { equilibriumWithOpenings, type Opening } from './analysis/hidden/equilibrium.js';
export { createSeedPlayer, PairedSample, type SeedResult } from './analysis/simulation/compare.js';
export { Moments, scoreInterval } from './analysis/simulation/intervals.js';
export { mergeNamed } from './analysis/simulation/merge.js';
export { isNearMiss } from './api/near-miss.js';
export { gameOfContext, policyContextOf } from './bots/choose.js';
export { createAdviser } from './front-end/adviser.js';
export { createMenu, namesSeats } from './front-end/menu.js';
export { createNarrator, type Narrator } from './front-end/narrator.js';
export { withOverride } from './game/config.js';
export { rulesOf } from './game/rules.js';
export { lacksScript } from './game/script-rules.js';
export { parseState, runOnDraft, runSetup, validateMove } from './game/step.js';
export {
  largeConfigFault,
  largeStateFault,
  restoreConfig,
  type StoredConfig,
  storeConfig,
} from './game/stored-config.js';
export { canonical } from './json/canonical.js';
export { equal } from './json/compare.js';
export { jsonOrText, parseJson } from './json/parse.js';
export { type JsonSize, measureJson, withoutNestedValues } from './json/scan.js';
export { escapeCharacter, escapeControls } from './json/show.js';
export { hasMoreValues, readPath, valueAt } from './json/tree.js';
export { automaticAction, playAutomatic } from './match/automatic-actions.js';
export { playOnCopy } from './match/match.js';
export { viewSteps } from './match/timeline.js';
export { type Call, showCall } from './random/call.js';
export { createDice } from './random/dice.js';
export { openRng } from './random/rng.js';
export { warningsFrom, warningsOf } from './runner/policies.js';
export { isPartial, markPartialIf } from './runner/policy-context.js';
export { compactEntry, divergence, type Entry, entryFault, fullEntry } from './storage/log-format.js';
export { latestChange, latestHash } from './storage/write-log.js';
export { describeCounterexample } from './testing/describe-step.js';
export {
  aFunction,
  aString,
  checkMembers,
  type Expectation,
  holds,
  namedFunctions,
  optional,
  orNone,
} from './validation/options.js';
