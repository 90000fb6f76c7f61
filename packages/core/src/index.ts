// The entry point `rollstep`: what a program needs to define a game, step it and roll dice.
export { type ErrorCode, type Parsed, RollstepError } from './api/errors.js';
export { defineGame } from './game/define-game.js';
export type { Definition, Migration, Outcome, SetupContext, Turn } from './game/definition.js';
export type {
  Game,
  GameTypes,
  Overrides,
  Playthrough,
  Policy,
  PolicyContext,
  Position,
  SeatStepResult,
  SeenMoment,
  StepError,
  StepResult,
  TypesOf,
} from './game/game.js';
export { type Reducer, reducer, type Snapshot } from './game/reducer.js';
export { isGame } from './game/rules.js';
export type { Reading, Text } from './game/text.js';
export type { Json } from './json/tree.js';
export type { Draw, LabelledDraw } from './random/call.js';
export { type Dice, roll } from './random/dice.js';
export { type Algorithm, createRng, derive, parseRng, type Rng, readSeed, split } from './random/rng.js';
export type { Policies } from './runner/policies.js';
export { decodeText } from './storage/decode-text.js';
export type { Schema } from './validation/schema.js';
