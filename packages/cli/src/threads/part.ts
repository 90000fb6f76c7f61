import type { Game } from 'rollstep';
import { mergeSimulations, type SimulateOptions, type Simulation, simulate } from 'rollstep/analysis';

/** Games that take this long are worth the cost of summing each up by itself. */
const SLOW_MS = 20;

/**
 * `simulate`, for a thread that may be ended in the middle of a game: slow games go to `keep` as they finish. Merging
 * single games makes the same additions as playing them together, so the result does not depend on the clock.
 */
export function simulatePart(
  game: Game,
  options: SimulateOptions & { readonly first: number },
  goOn: () => boolean,
  keep: (game: Simulation) => void,
): Simulation {
  const singles: Simulation[] = [];
  let spent = 0;
  const areSlow = (games: number): boolean => spent > SLOW_MS * games;

  do {
    const [done, began] = [singles.length, performance.now()];
    const played = simulate(game, {
      ...options,
      first: options.first + done,
      games: done === 0 ? options.games : 1,
      onProgress({ games }) {
        if (games > 1) return goOn();
        spent += performance.now() - began;
        return goOn() && !areSlow(1);
      },
    });
    if (played.games > 1) return played;
    singles.push(played);
    if (singles.length === options.games || !goOn()) return mergeSimulations(singles);
    keep(played);
  } while (areSlow(singles.length));

  // It was only a slow start.
  return simulate(game, { ...options, onProgress: goOn });
}
