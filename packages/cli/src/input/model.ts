// Models, which hold what a bot has learnt by self-play: reading one from a file, training one, and playing one.
import { derive, type Game, type Json, type Policy, type Rng } from 'rollstep';
import { train, trainedPolicy } from 'rollstep/analysis';
import { LOG_LIMITS } from 'rollstep/replay';
import { codeOf, messageOf, UsageError } from '../failure.js';
import { count, showScore } from '../output/figures.js';
import { progress } from '../output/terminal.js';
import { readText, refuseOtherKind } from './files.js';
import { parseLargeJsonFile } from './json-file.js';

/** How many games the policy `train` learns from, unless `--train-games` says otherwise. */
export const DEFAULT_TRAIN_GAMES = 10_000;

/** A model in a form that is cheap to send to a thread with every part of a run. */
export interface Model {
  /** The model's JSON text, as UTF-8 in shared memory. */
  readonly bytes: SharedArrayBuffer;
  /** The fingerprint that the model carries, which `modelPolicy` checks. */
  readonly hash: string;
  /** What error messages call the model, which is usually its path. */
  readonly name: string;
}

export function isModelJson(json: unknown): json is Json {
  return (json as { model?: unknown } | null)?.model === 'rollstep';
}

export function modelOf(json: Json, name: string): Model {
  const text = JSON.stringify(json);
  const bytes = new SharedArrayBuffer(Buffer.byteLength(text));
  Buffer.from(bytes).write(text);
  return { bytes, hash: (json as { hash: string }).hash, name };
}

export function jsonOf({ bytes }: Model): Json {
  return JSON.parse(Buffer.from(bytes).toString()) as Json;
}

/** Reads a file that `rollstep train` wrote. `modelPolicy` checks its contents against a game. */
export async function readModel(path: string): Promise<Model> {
  const text = await readText(path, LOG_LIMITS.characters);
  refuseOtherKind(path, text, 'a model', 'model');
  const json = parseLargeJsonFile(path, text);
  if (isModelJson(json)) return modelOf(json, path);
  throw new UsageError(`${path} is not a model. Write one with rollstep train --out.`);
}

/** Makes a model's policy. A model that is damaged, or that belongs to another game, is refused. */
export function modelPolicy(game: Game, model: Model): Policy {
  try {
    return trainedPolicy(game, jsonOf(model));
  } catch (thrown) {
    if (codeOf(thrown) !== 'invalid-argument') throw thrown;
    throw new UsageError(`${model.name}: ${messageOf(thrown).replace('trainedPolicy cannot use', 'Cannot use')}`);
  }
}

/** What to train, as plain data. Training ends at whichever of `games` and `seconds` comes first. */
export interface TrainingPlan {
  readonly rng: Rng;
  readonly games?: number | undefined;
  readonly seconds?: number | undefined;
  /** The model to go on from. */
  readonly from?: Model | undefined;
}

/** A model, with the games and the time that this training gave it. */
export interface Trained {
  readonly model: Model;
  readonly games: number;
  readonly seconds: number;
}

/** A worker sends each line of progress to the main thread, so lines are made no more often than this. */
const PROGRESS_SECONDS = 0.1;

/** Trains a model and shows the progress. If `isInterrupted` returns true, it returns what has been learnt so far. */
export function trainModel(
  game: Game,
  { rng, games, seconds, from }: TrainingPlan,
  isInterrupted = (): boolean => false,
): Trained {
  const began = performance.now();
  const elapsed = (): number => (performance.now() - began) / 1000;
  let shownAt = 0;
  const training = train(game, {
    // The bot must not learn on the dice that will measure it.
    rng: derive(rng, 'train'),
    games,
    from: from && jsonOf(from),
    shouldStop: () => isInterrupted() || elapsed() >= (seconds ?? Infinity),
    onProgress({ games: played, meanScores }) {
      if (elapsed() - shownAt < PROGRESS_SECONDS) return;
      shownAt = elapsed();
      const done = games === undefined ? count(played, 'game') : `${count(played)} of ${count(games, 'game')}`;
      const time = `${Math.floor(shownAt)}${seconds === undefined ? '' : ` of ${seconds}`} s`;
      progress(`Training: ${done}, ${time}, mean score ${meanScores.map((score) => showScore(score, 2)).join(', ')}`);
    },
  });
  return { model: modelOf(training.model(), 'the trained model'), games: training.games, seconds: elapsed() };
}
