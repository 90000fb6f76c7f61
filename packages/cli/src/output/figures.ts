// Writes scores, intervals and solvers' bounds, and the notes that say how far to trust them.
import type { Bounds, Progress } from 'rollstep/analysis';
import type { Shortfall } from 'rollstep/internal';
import { progress, warn } from './terminal.js';

export function count(value: number, noun?: string): string {
  const digits = value.toLocaleString('en-US');
  return noun === undefined ? digits : `${digits} ${noun}${value === 1 ? '' : 's'}`;
}

export function percent(rate: number, decimals = 2): string {
  return `${(100 * rate).toFixed(decimals)}%`;
}

/** Writes a score with the given number of decimals, or in words if it is infinite. */
export function showScore(score: number, decimals = 4): string {
  if (Number.isFinite(score)) return score.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');
  return score > 0 ? 'infinity' : 'minus infinity';
}

/** Writes an interval by its two ends, leaving out an end that is infinite. */
export function showInterval({ lower, upper }: Bounds, show: (end: number) => string): string {
  if (lower === -Infinity) return upper === Infinity ? 'no limit either way' : `at most ${show(upper)}`;
  return upper === Infinity ? `at least ${show(lower)}` : `${show(lower)} to ${show(upper)}`;
}

/**
 * Writes bounds as one number if they agree to nine decimals, give or take the last. Otherwise it writes both, rounded
 * outwards.
 */
export function showBounds({ lower, upper }: Bounds): string {
  if (lower === upper || upper - lower <= 1e-9) return showScore((lower + upper) / 2, 9);
  const outwards = { lower: Math.floor(lower * 1e9) / 1e9, upper: Math.ceil(upper * 1e9) / 1e9 };
  return showInterval(outwards, (end) => showScore(end, 9));
}

export function reportStates({ states, score }: Progress): void {
  progress(`${count(states, 'state')}${score ? `, score ${showBounds(score)}` : ''}`);
}

/** Reports the progress of a solver that counts the histories of a game tree, and not states. */
export function reportHistories({ states, score }: Progress): void {
  progress(`${count(states)} histories${score ? `, score ${showBounds(score)}` : ''}`);
}

/**
 * Says in a clause why a solver's bounds did not meet. The warning about a reroll loop, which names the mend, is
 * printed separately.
 */
export function causeOf({ isOverBudget, loops }: Shortfall): string {
  const causes = [
    ...(isOverBudget ? ['the states ran out (see --max-states)'] : []),
    ...(loops.length > 0 ? ['a loop of dice could not be followed to its end'] : []),
  ];
  return causes.join(', and ') || 'play can go on for ever or for very long, or --tolerance is too fine';
}

/** Says how many states a solver explored, and whether its bounds met. */
export function convergence(
  { states, converged, score }: { states: number; converged: boolean; score: Bounds },
  shortfall: Shortfall,
): string {
  const explored = `${count(states, 'state')} explored.`;
  if (converged) return explored;
  const apart = `${explored} The bounds hold, but did not meet: ${causeOf(shortfall)}.`;
  if (Number.isFinite(score.upper - score.lower) || !shortfall.isOverBudget) return apart;
  return `${apart}\nAn infinite end of scoreRange is a bound while any state is unexplored. If the states have no end, no budget is enough: use simulate.`;
}

/** Warns if any games were cut off at `--max-steps`, and says what that does to the figures. */
export function warnOfCutOff({ games, cutOff }: { games: number; cutOff: number }, effect: string): void {
  if (cutOff > 0) warn(`Cut off: ${count(cutOff)} of ${count(games, 'game')}. ${effect}. See --max-steps.`);
}
