// The model format, which docs/reference/formats.md specifies, and the policy that plays by a model.
import * as z from 'zod/mini';
import { RollstepError } from '../../api/errors.js';
import type { Game, GameTypes, Policy } from '../../game/game.js';
import { type Rules, rulesOf } from '../../game/rules.js';
import { cloneValidJson } from '../../json/clone-valid.js';
import { hashJson } from '../../json/hash.js';
import { show } from '../../json/show.js';
import { isRecord, type Json } from '../../json/tree.js';
import { runnerOf } from '../../runner/runner.js';
import { validateUntrusted } from '../../validation/schema.js';
import { type FeaturePath, Features, LINKS, MAX_FEATURES, ROOTS } from './features.js';
import { blankNetwork, Network, UNITS } from './network.js';
import { type Brain, Rater } from './rater.js';
import type { Survey } from './survey.js';

const FORMAT = 1;

/** A model stores each weight as a whole number of these steps. */
const WEIGHT_STEP = 2 ** -14;

/** A trained bot as JSON. */
export interface Model {
  readonly model: 'rollstep';
  readonly format: number;
  readonly game: string;
  readonly version: number;
  /** How many games it has been trained on in all. */
  readonly games: number;
  readonly survey: Survey;
  /** Is there if policy gradient trained the network, whose outputs then rank actions and estimate no score. */
  readonly isRanking?: true;
  readonly features: readonly FeaturePath[];
  /** A row for each feature, the roots first. A row that was never trained is empty. */
  readonly rows: readonly (readonly number[])[];
  readonly output: readonly number[];
  readonly hash: string;
}

/** The parts of a model that training starts from. */
export type Weights = Pick<Model, 'games' | 'survey' | 'isRanking' | 'features' | 'rows' | 'output'>;

/**
 * Makes the policy of a model that `train` gave. It plays any config of the game and version that it was trained on,
 * and always chooses the same action from the same view. A damaged model, or another game's, throws `invalid-argument`.
 *
 * @example
 * ```ts
 * import { createRng } from 'rollstep';
 * import { simulate, train, trainedPolicy } from 'rollstep/analysis';
 * import { duel } from 'rollstep/duel';
 *
 * const stored = JSON.stringify(train(duel, { rng: createRng(1), games: 20 }).model());
 * const policy = trainedPolicy(duel, JSON.parse(stored));
 * console.log(simulate(duel, { policy, games: 5, rng: createRng(2) }).games); // 5
 * ```
 */
export function trainedPolicy<T extends GameTypes>(game: Game<T>, model: unknown): Policy<T> {
  return policyOf(game, readModel('trainedPolicy', rulesOf(game), model));
}

/** Makes the policy of a model that has been checked. */
export function policyOf<T extends GameTypes>(game: Game<T>, model: Model): Policy<T> {
  const brain = brainOf(model);
  brain.features.isGrowing = false;
  let rater = new Rater(runnerOf(game), brain);
  const policy: Policy<T> = (view, { actions, config, seat }) => {
    if (actions.length === 1) return actions[0];
    if (config !== rater.runner.config) rater = new Rater(runnerOf(game, config), brain);
    return actions[rater.rate(view, actions, seat)];
  };
  // A simulation knows a policy by its text, and the runs of two different models must not be merged.
  return Object.defineProperty(policy, 'toString', { value: () => `trained policy ${model.hash}` });
}

/** Unpacks a model. The result shares nothing with it that training would change. */
export function brainOf({ survey, features, rows, output }: Weights): Brain {
  const weights = new Float64Array(rows.length * UNITS);
  for (const [feature, row] of rows.entries())
    weights.set(
      row.map((weight) => weight * WEIGHT_STEP),
      feature * UNITS,
    );
  return {
    features: new Features(survey.view, survey.action, survey.actionEmphasis, features),
    network: new Network(
      weights,
      Float64Array.from(output, (weight) => weight * WEIGHT_STEP),
    ),
    scale: survey.scale,
    offset: survey.offset,
    isZeroSum: survey.isZeroSum,
    wideKinds: new Set(survey.wideKinds),
  };
}

/** Rounds weights to whole steps. Adding 0 turns -0 into 0, as JSON does. */
const rounded = (weights: Float64Array): number[] =>
  Array.from(weights, (weight) => Math.round(weight / WEIGHT_STEP) + 0);

/** Returns the parts of a model that knows nothing but its survey. */
export function untrainedModel(survey: Survey): Weights {
  const output = rounded(blankNetwork().output);
  return { games: 0, survey, features: [], rows: Array.from({ length: ROOTS }, () => []), output };
}

/** Packs trained weights as a model. */
export function writeModel(
  { id, version }: Rules,
  { games, survey, isRanking }: { games: number; survey: Survey; isRanking: boolean },
  features: Features,
  network: Pick<Network, 'rows' | 'output'>,
): Model {
  const rows = Array.from({ length: features.size }, (_, feature) => {
    const row = rounded(network.rows.subarray(feature * UNITS, (feature + 1) * UNITS));
    return row.some((weight) => weight !== 0) ? row : [];
  });
  const contents = {
    model: 'rollstep',
    format: FORMAT,
    game: id,
    version,
    games,
    survey,
    ...(isRanking && { isRanking }),
    features: [...features.paths],
    rows,
    output: rounded(network.output),
  } as const;
  return { ...contents, hash: hashJson(contents) };
}

/** Returns a checked copy of a model from outside. */
export function readModel(caller: string, { id, version }: Rules, given: unknown): Model {
  const refuse = (problem: string): never => {
    throw new RollstepError('invalid-argument', `${caller} cannot use this model: ${problem}.`);
  };
  if (!isRecord(given) || given.model !== 'rollstep') {
    const mend = typeof given === 'string' ? '. Read its text with JSON.parse first' : '';
    return refuse(`expected what model() of train returns, with "model":"rollstep"; got ${show(given)}${mend}`);
  }
  if (typeof given.format === 'number' && given.format > FORMAT)
    refuse(`it has format ${given.format}, and this rollstep reads up to format ${FORMAT}. Upgrade rollstep`);
  const cloned = cloneValidJson(given, 'model');
  if (!cloned.ok) return refuse(`it is damaged: ${cloned.problem}`);
  const { hash, ...contents } = cloned.value as Record<string, Json>;
  if (hash !== hashJson(contents))
    refuse('it is damaged: it was changed after it was written, and does not match its hash');
  const parsed = validateUntrusted(modelSchema(), cloned.value, 'model');
  if (!parsed.ok) refuse(`it is damaged: ${parsed.problem}`);

  const model = cloned.value as unknown as Model;
  if (model.game !== id) refuse(`it was trained on the game ${show(model.game)}, not on ${show(id)}`);
  if (model.version !== version)
    refuse(`it was trained on version ${model.version} of ${id}, and the rules are version ${version}. Train it again`);
  if (
    model.rows.length !== ROOTS + model.features.length ||
    model.features.some(([parent], at) => parent >= ROOTS + at)
  )
    refuse('it is damaged: its features and their rows do not match');
  return model;
}

function modelSchema(): z.ZodMiniType {
  const count = z.int().check(z.minimum(0));
  const weights = z.array(z.int());
  const shape: z.ZodMiniType = z.strictObject({
    largest: z.optional(z.number()),
    isQuantity: z.optional(z.boolean()),
    lengths: z.optional(z.tuple([count, count])),
    unsorted: z.optional(z.tuple([z.boolean(), z.boolean()])),
    items: z.optional(z.lazy(() => shape)),
    fields: z.optional(
      z.record(
        z.string(),
        z.lazy(() => shape),
      ),
    ),
  });
  const key = z.union([z.string(), z.number(), z.boolean(), z.null()]);
  return z.strictObject({
    model: z.literal('rollstep'),
    format: z.literal(FORMAT),
    game: z.string(),
    version: count,
    games: count,
    survey: z.strictObject({
      view: shape,
      action: shape,
      actionEmphasis: z.number(),
      scale: z.number().check(z.positive()),
      offset: z.number(),
      wideKinds: z.array(z.string()),
      isZeroSum: z.boolean(),
      decisions: z.number(),
    }),
    isRanking: z.optional(z.literal(true)),
    features: z.array(z.tuple([count, count.check(z.lt(LINKS)), key])).check(z.maxLength(MAX_FEATURES - ROOTS)),
    rows: z.array(
      weights.check(
        z.refine(({ length }) => length === 0 || length === UNITS, `a row must have ${UNITS} weights or none`),
      ),
    ),
    output: weights.check(z.length(UNITS)),
    hash: z.string(),
  });
}
