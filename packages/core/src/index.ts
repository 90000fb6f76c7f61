export { decodeText } from './decode-text.js';
export { defineGame } from './engine/define-game.js';
export type { Definition, Migration, Outcome, SetupContext, Turn } from './engine/definition.js';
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
} from './engine/game.js';
export type { Policies } from './engine/policies.js';
export { type Reducer, reducer, type Snapshot } from './engine/reducer.js';
export { isGame } from './engine/rules.js';
export type { Schema } from './engine/schema.js';
export type { Reading, Text } from './engine/text.js';
export { type ErrorCode, type Parsed, RollstepError } from './error.js';
export type { Json } from './json/json.js';
export type { Draw, LabelledDraw } from './random/call.js';
export { type Dice, roll } from './random/dice.js';
export { readSeed } from './random/read-seed.js';
export { type Algorithm, createRng, derive, parseRng, type Rng, split } from './random/rng.js';
