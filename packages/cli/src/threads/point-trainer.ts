// Trains a bot for each point that a balancing command measures. A point's training goes on from the model of the
// nearest point so far, which already knows most of the game. All the training happens on one thread, in the order of
// the points, so the models do not depend on the number of threads.
import type { Game, Rng } from 'rollstep';
import { type Model, trainModel } from '../input/model.js';

/** Only the latest models are kept as starting points, so that a large sweep does not fill the memory. */
const MAX_MODELS = 500;

interface TrainerOptions {
  readonly rng: Rng;
  /** How many games each point learns from. */
  readonly games: number;
  /**
   * Whether every point goes on from the same model. Then all have had equal training, so that the difference between
   * two of them is not the effect of more practice.
   */
  readonly sharesStart: boolean;
}

/** Returns a function that gives the model for a configured game. A config that comes twice is trained only once. */
export function createPointTrainer({ rng, games, sharesStart }: TrainerOptions): (game: Game) => Model {
  const trained: { readonly config: unknown; readonly model: Model }[] = [];
  let start: Model | undefined;

  return (game) => {
    // The first point has no neighbour, so it goes on from a model that is trained for its own config.
    start ??= trainModel(game, { rng, games }).model;
    const distances = trained.map(({ config }) => distanceBetween(config, game.config));
    const least = Math.min(...distances);
    const nearest = trained[distances.lastIndexOf(least)]?.model ?? start;
    if (least === 0) return nearest;
    const { model } = trainModel(game, { rng, games, from: sharesStart ? start : nearest });
    if (trained.push({ config: game.config, model }) > MAX_MODELS) trained.shift();
    return model;
  };
}

/**
 * The Canberra distance between two configs. Each pair of numbers adds its difference as a share of its size, so that
 * no setting counts for more because of its units. Any other pair of values adds 1 if they differ.
 */
export function distanceBetween(a: unknown, b: unknown): number {
  if (a === b) return 0;
  if (typeof a === 'number' && typeof b === 'number') return Math.abs(a - b) / (Math.abs(a) + Math.abs(b));
  if (!isTree(a) || !isTree(b)) return 1;
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].reduce(
    (sum, key) => sum + distanceBetween(a[key], b[key]),
    0,
  );
}

const isTree = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
