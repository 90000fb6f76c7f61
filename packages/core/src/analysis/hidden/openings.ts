import type { Game, SeenMoment } from '../../engine/game.js';
import { runnerOf } from '../../engine/runner.js';
import { type Equilibrium, type EquilibriumOptions, equilibriumOf, solveTree } from './equilibrium.js';

/** A seat's first decision after what it has seen, with each action's chance. */
export interface Opening {
  readonly seat: number;
  readonly history: readonly SeenMoment[];
  readonly mix: readonly { readonly action: unknown; readonly chance: number }[];
}

/** `equilibrium`, and each seat's first decisions, for a front end to show. */
export function equilibriumWithOpenings(
  game: Game,
  options: EquilibriumOptions,
): Equilibrium & { readonly openings: Opening[] } {
  const runner = runnerOf(game);
  const solved = solveTree(runner, options);
  const openings = solved.form.deciders.flatMap(({ seat, knowledge, infoSets }, decider) =>
    infoSets
      .filter(({ parent }) => parent === 0)
      // The tree is built from its last branch back.
      .reverse()
      .map(({ history, actions, first }) => {
        const weights = solved.weights[decider]!.subarray(first, first + actions.length);
        const total = weights.reduce((a, b) => a + b);
        return {
          seat,
          history: knowledge.historyAt(history),
          mix: actions.map((action, at) => ({ action, chance: weights[at]! / total })),
        };
      }),
  );
  return { ...equilibriumOf(runner, solved), openings: inOneOrder(openings) };
}

/** Sorts each seat's openings by what it saw: numbers by size, and other values as they first come up for any seat. */
function inOneOrder(openings: readonly Opening[]): Opening[] {
  const places = new Map<unknown, number>();
  function ranksOf(value: unknown): number[] {
    if (typeof value === 'number') return [value];
    if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(ranksOf);
    if (!places.has(value)) places.set(value, places.size);
    return [places.get(value)!];
  }

  const ranked = openings.map((opening) => ({
    opening,
    ranks: [opening.seat, ...ranksOf(opening.history.map(({ view, events, action }) => [view, events, action]))],
  }));
  return ranked.sort((a, b) => lexicographic(a.ranks, b.ranks)).map(({ opening }) => opening);
}

function lexicographic(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((rank, index) => index < b.length && rank !== b[index]);
  return at < 0 ? a.length - b.length : a[at]! - b[at]!;
}
