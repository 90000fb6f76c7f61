import type { Bounds, Progress } from 'rollstep/analysis';
import { progress } from './terminal.js';

export function count(value: number, noun?: string): string {
  const digits = value.toLocaleString('en-US');
  return noun === undefined ? digits : `${digits} ${noun}${value === 1 ? '' : 's'}`;
}

export function percent(rate: number, decimals = 2): string {
  return `${(100 * rate).toFixed(decimals)}%`;
}

/** One number where the bounds agree to nine decimals, give or take the last; otherwise both, rounded outwards. */
export function showBounds({ lower, upper }: Bounds): string {
  if (upper - lower <= 1e-9) return ((lower + upper) / 2).toFixed(9);
  return `${(Math.floor(lower * 1e9) / 1e9).toFixed(9)} to ${(Math.ceil(upper * 1e9) / 1e9).toFixed(9)}`;
}

export function reportStates({ states, score }: Progress): void {
  progress(`${count(states, 'state')}${score ? `, score ${showBounds(score)}` : ''}`);
}

/** How exact work ended. */
export function convergence({ states, converged }: { states: number; converged: boolean }): string {
  const apart = 'The bounds hold, but did not meet: the states ran out (see --max-states), or play can go on for ever.';
  return `${count(states, 'state')} explored.${converged ? '' : ` ${apart}`}`;
}
