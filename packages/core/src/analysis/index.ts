// The entry point `rollstep/analysis`: exact odds, best play, simulation and the tools that balance a game.

export { type Sampler, type TreeSearchOptions, treeSearch } from '../bots/search/tree-search.js';
export { trainedPolicy } from '../bots/training/model.js';
export { type Training, type TrainOptions, train } from '../bots/training/train.js';
export { randomPolicy } from '../runner/policies.js';
export { type Fit, type FitOptions, fit, type Trial } from './balance/fit.js';
export type { BalanceOptions } from './balance/measure.js';
export type { Point } from './balance/point.js';
export { type Effect, type SensitivityOptions, sensitivity } from './balance/sensitivity.js';
export { type SweepOptions, sweep } from './balance/sweep.js';
export { type TuneOptions, type Tuning, tune } from './balance/tune.js';
export { type DistributionOptions, distribution } from './exact/distribution.js';
export { type EvaluateOptions, type Evaluation, evaluate } from './exact/evaluate.js';
export type { Bounds, ExactOptions, Progress } from './exact/options.js';
export { type Proof, type ProveOptions, prove } from './exact/prove.js';
export { type Advice, type Solution, type SolveOptions, solve } from './exact/solve.js';
export type { Distribution } from './exact/tally.js';
export { type Transition, transitions } from './exact/transitions.js';
export { type VisitsOptions, visits } from './exact/visits.js';
export { type BestResponse, type BestResponseOptions, bestResponse } from './hidden/best-response.js';
export { type Equilibrium, type EquilibriumOptions, equilibrium } from './hidden/equilibrium.js';
export { strategyPolicy } from './hidden/strategy-policy.js';
export { type CompareOptions, type Comparison, compare } from './simulation/compare.js';
export { type Estimate, type EstimateOptions, estimate } from './simulation/estimate.js';
export type { Interval } from './simulation/intervals.js';
export { mergeSimulations } from './simulation/merge.js';
export { type SimulateOptions, simulate, simulatedMatch } from './simulation/simulate.js';
export type { Simulation } from './simulation/summary.js';
