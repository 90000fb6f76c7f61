import type { GameTypes } from '../../engine/game.js';
import { type Interval, wilson } from './wilson.js';

/** What a run of games came to. It is plain JSON. */
export interface Simulation<T extends GameTypes = GameTypes> {
  readonly games: number;
  /** Each result that came up. A rate is of all games, those cut off included. */
  readonly results: Readonly<
    Record<T['result'], { readonly count: number; readonly rate: number; readonly interval: Interval }>
  >;
  /** How many games were still going at `maxSteps`. */
  readonly cutOff: number;
  /** Each seat's mean score in the games that ended, or `null` if none did. */
  readonly meanScores: readonly number[] | null;
  readonly meanSteps: number;
  /** How many games took each number of steps. */
  readonly lengths: Readonly<Record<number, number>>;
  readonly measures: Readonly<Record<string, { readonly mean: number; readonly min: number; readonly max: number }>>;
  /** A fingerprint of the game, config, policy, Rng and limits. Only parts of one run can be merged. */
  readonly run: string;
  /** The numbers of the games played, as `[first, end)` ranges in order. */
  readonly ranges: readonly (readonly [first: number, end: number])[];
}

/** The sums behind a Simulation. Their size does not grow with the games. */
export class Totals {
  games = 0;
  readonly results: Map<string, { count: number }> = new Map();
  /** By number of steps. It has holes. */
  readonly lengths: number[] = [];
  readonly scores: number[] = [];
  readonly measures: Map<string, { sum: number; min: number; max: number }> = new Map();

  addGames(steps: number, count: number): void {
    this.games += count;
    this.lengths[steps] = (this.lengths[steps] ?? 0) + count;
  }

  addResult(result: string, count: number): void {
    const known = this.results.get(result);
    if (known) known.count += count;
    else this.results.set(result, { count });
  }

  addScores(scores: readonly number[], times: number): void {
    while (this.scores.length < scores.length) this.scores.push(0);
    for (let seat = 0; seat < scores.length; seat++) this.scores[seat]! += scores[seat]! * times;
  }

  addMeasure(name: string, sum: number, min: number, max: number): void {
    const sofar = this.measures.get(name) ?? { sum: 0, min, max };
    this.measures.set(name, { sum: sofar.sum + sum, min: Math.min(sofar.min, min), max: Math.max(sofar.max, max) });
  }

  summary(run: string, ranges: Simulation['ranges']): Simulation {
    const { games } = this;
    const results = Array.from(this.results, ([result, { count }]) => [result, count] as const).sort(([a], [b]) =>
      a < b ? -1 : 1,
    );
    const lengths = Object.entries(this.lengths);
    const ended = results.reduce((sum, [, count]) => sum + count, 0);
    return {
      games,
      results: Object.fromEntries(
        results.map(([result, count]) => [result, { count, rate: count / games, interval: wilson(count, games) }]),
      ),
      cutOff: games - ended,
      meanScores: ended === 0 ? null : this.scores.map((sum) => sum / ended),
      meanSteps: lengths.reduce((sum, [steps, count]) => sum + Number(steps) * count, 0) / games,
      lengths: Object.fromEntries(lengths),
      measures: Object.fromEntries(
        Array.from(this.measures, ([name, { sum, min, max }]) => [name, { mean: sum / games, min, max }]),
      ),
      run,
      ranges,
    };
  }
}
