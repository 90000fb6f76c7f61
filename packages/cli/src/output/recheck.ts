// With a bot that searches or trains, `tune` and `fit` measure their answer a second time, with more effort. A figure
// that then moves describes the bot, and not the game. This file judges the two measurements, and writes them.
import type { Bounds } from 'rollstep/analysis';
import { percent, showInterval, showScore } from './figures.js';
import { table } from './table.js';

/** A measured figure. `lower` and `upper` are bounds if it is exact, and a 95% interval if it is simulated. */
export interface Reading extends Bounds {
  readonly value: number;
  readonly method: 'exact' | 'simulated';
}

/** The figures of an answer, each with the usual effort and with more. */
export interface Recheck {
  /** The greater effort in words, such as "4,000 iterations". */
  readonly effort: string;
  readonly figures: readonly {
    readonly name: string;
    readonly isRate: boolean;
    readonly before: Reading;
    readonly after: Reading;
    readonly moved: boolean;
  }[];
}

/** An answer of `tune` or `fit`, which has a `recheck` if its bot can try harder. */
export type Rechecked<Answer> = Answer & { readonly recheck?: Recheck };

/** Exact figures have no margin for chance, so a change must also be more than this share of the figure. */
const NEGLIGIBLE_SHARE = 0.01;

/** Whether two readings differ by more than chance explains. Their margins are added in quadrature (Newcombe, 1998). */
export function hasMoved(before: Reading, after: Reading): boolean {
  const [low, high] = before.value < after.value ? [before, after] : [after, before];
  const chance = Math.hypot(low.upper - low.value, high.value - high.lower);
  return high.value - low.value > Math.max(chance, NEGLIGIBLE_SHARE * Math.abs(before.value));
}

export function recheckWarnings({ effort, figures }: Recheck): string[] {
  return figures
    .filter(({ moved }) => moved)
    .map(({ name, isRate, before, after }) => {
      const show = isRate ? percent : showScore;
      return `With ${effort}, "${name}" moves from ${show(before.value)} to ${show(after.value)}. The figure is the bot's, not the game's. Give the bot more effort, until the figure holds still.`;
    });
}

export function recheckText({ effort, figures }: Recheck): string {
  const rows = figures.map(({ name, isRate, before, after, moved }) => {
    const show = isRate ? percent : showScore;
    const cell = (reading: Reading): string =>
      `${show(reading.value)} (${reading.method === 'exact' ? 'exact' : showInterval(reading, show)})`;
    return [name, cell(before), cell(after), moved ? 'yes' : 'no'];
  });
  return `Measured again, with ${effort}:\n\n${table([['figure', 'found', 'with more effort', 'moved'], ...rows])}`;
}
