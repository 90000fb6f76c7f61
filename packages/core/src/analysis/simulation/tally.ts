import type { Added } from '../../added.js';
import type { Outcome } from '../../engine/definition.js';
import type { GameTypes } from '../../engine/game.js';
import { Moments, type Spread, scoreInterval } from './student.js';
import { type Interval, wilson } from './wilson.js';

/** How some games ended: all those of a run, or one group of them. */
export interface Group<T extends GameTypes = GameTypes> extends Added<GroupAdditions> {
  readonly games: number;
  /** Each result that came up. A rate is of all these games, those cut off included. */
  readonly results: Readonly<
    Record<T['result'], { readonly count: number; readonly rate: number; readonly interval: Interval }>
  >;
  /** How many games were still going at `maxSteps`. */
  readonly cutOff: number;
  /** Each seat's mean score in the games that ended, or `null` if none did. */
  readonly meanScores: readonly number[] | null;
}

interface GroupAdditions {
  /** A 95% interval for each mean score. `null` if no game ended, or if a merged part has no `scoreSquares`. */
  readonly scoreIntervals: readonly Interval[] | null;
  /** For merging: each seat's sum of squared distances from its mean score. */
  readonly scoreSquares: readonly number[] | null;
}

/** Moments with a plain sum beside them, by which a mean of whole numbers is rounded only once. */
export class Sample extends Moments {
  sum = 0;

  override add(mean: number, count: number, squares = 0): void {
    this.sum += mean * count;
    super.add(mean, count);
    this.squares += squares;
  }

  moments(): Spread {
    const { count, sum, squares } = this;
    return { count, mean: sum / count, squares: squares >= 0 ? squares : Infinity };
  }
}

/** The sums behind a Group. Adding a game, and adding a group of that one game, are the same arithmetic. */
export class Tally {
  games = 0;
  private readonly results = new Map<string, { count: number }>();
  private readonly scores: Sample[] = [];
  private knowsSpread = true;

  private addResult(result: string, count: number): void {
    const known = this.results.get(result);
    if (known) known.count += count;
    else this.results.set(result, { count });
  }

  /** Adds a game. One that was cut off has no outcome. */
  addGame(outcome: Outcome | null): void {
    this.games++;
    if (!outcome) return;
    const { result, scores } = outcome;
    this.addResult(result, 1);
    for (let seat = 0; seat < scores.length; seat++) (this.scores[seat] ??= new Sample()).add(scores[seat]!, 1);
  }

  addGroup({ games, results, cutOff, meanScores, scoreSquares }: Group): void {
    this.games += games;
    for (const [result, { count }] of Object.entries(results)) this.addResult(result, count);
    if (meanScores && !scoreSquares) this.knowsSpread = false;
    // JSON writes a sum that overflowed as null.
    meanScores?.forEach((mean, seat) =>
      (this.scores[seat] ??= new Sample()).add(mean, games - cutOff, scoreSquares?.[seat] ?? Infinity),
    );
  }

  group(scoreRange: readonly [number, number]): Group {
    const { games } = this;
    const results = byName(this.results);
    const ended = results.reduce((sum, [, { count }]) => sum + count, 0);
    const scores = ended === 0 ? null : this.scores.map((sample) => sample.moments());
    const spreads = this.knowsSpread ? scores : null;
    return {
      games,
      results: Object.fromEntries(
        results.map(([result, { count }]) => [result, { count, rate: count / games, interval: wilson(count, games) }]),
      ),
      cutOff: games - ended,
      meanScores: scores?.map(({ mean }) => mean) ?? null,
      scoreIntervals: spreads?.map((moments) => scoreInterval(moments, scoreRange)) ?? null,
      scoreSquares: spreads?.map(({ squares }) => squares) ?? null,
    };
  }
}

/** A map's entries, in an order that does not depend on which came first. */
export function byName<Value>(map: ReadonlyMap<string, Value>): [string, Value][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}
