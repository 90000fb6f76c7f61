// The entry point `rollstep/testing`: property-based checks of a game's rules, and steps with draws chosen by hand.

export { checkGame } from './check-game.js';
export { checkInit, checkStep } from './check-step.js';
export { CheckFailure } from './failure.js';
export type { CheckOptions, LawOptions, PlayOptions, StepFacts } from './options.js';
export { playthroughs } from './playthroughs.js';
export type { Report } from './report.js';
export { scriptedInit, scriptedStep } from './scripted.js';
