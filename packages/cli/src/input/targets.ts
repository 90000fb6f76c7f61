// Parses the targets that `tune` and `fit` aim for.
import { InvalidArgumentError } from 'commander';
import type { Game } from 'rollstep';
import type { FitOptions, Point } from 'rollstep/analysis';
import { unscaledOf } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { tidy } from '../output/svg.js';
import { note, warn } from '../output/terminal.js';
import { type Amount, amount, assignment } from './values.js';

/** The flags that say what `tune` aims for. */
export interface TargetFlags {
  readonly target?: Amount;
  readonly targetScore?: number;
  readonly within?: Amount;
  readonly result?: string;
}

/**
 * The options of the library's `tune` that the target flags translate to. `scaled` means that the target is a rate from
 * 0 to 1, and not a score.
 */
export interface Target {
  readonly target: number;
  readonly within: number | undefined;
  readonly scaled: boolean;
}

/**
 * Parses the `--target` of `tune`. The `name=value` form, which belongs to `fit`, is refused with advice on what to
 * type instead.
 */
export function targetAmount(text: string): Amount {
  if (!text.includes('=')) return amount(text);
  const [name, figure] = assignment(text);
  if (name === 'steps') throw new InvalidArgumentError('For a length of game, use rollstep fit.');
  const result = name === 'score' ? '' : `--result ${name} `;
  throw new InvalidArgumentError(`tune takes one figure, with no name: ${result}--target ${figure}`);
}

const isRate = ({ value }: Amount): boolean => value >= 0 && value <= 1;

/**
 * Works out the target of `tune` from its flags. If the game's scores have a finite range, a `--target` from 0 to 1 is
 * a share of that range.
 */
export function targetOf({ id, scoreRange: [min, max] }: Game, flags: TargetFlags): Target {
  const { target, targetScore, within, result } = flags;
  if (within && within.value < 0) throw new UsageError('--within: expected a number from 0 up.');
  if (targetScore !== undefined) return scoreTarget(targetScore, within);
  if (!target) throw new UsageError('Say what to aim for, with --target or --target-score.');

  if (result === undefined && !(min === 0 && max === 1)) {
    const isBounded = Number.isFinite(min) && Number.isFinite(max);
    if (!isBounded && target.isPercentage)
      throw new UsageError(`--target: the scores of ${id} have no limit, so give a score and not a percentage.`);
    if (!isBounded || !isRate(target)) return scoreTarget(target.value, within);
    const score = tidy(min + target.value * (max - min));
    note(
      `--target is a share of the range ${min} to ${max}: a score of ${score}. To name a score, use --target-score.`,
    );
  }
  if (!isRate(target) || (within && !isRate(within)))
    throw new UsageError(`--${isRate(target) ? 'within' : 'target'}: expected a rate from 0 to 1, such as 0.5 or 50%.`);
  return { target: target.value, within: within?.value, scaled: true };
}

/**
 * Warns if the varied setting changes the game's score range, because a share of the range then means a different score
 * at each value.
 */
export function warnOfMovingRange({ scoreRange: [min, max] }: Game, points: readonly Point[]): void {
  const rounding = 1e-9 * Math.max(Math.abs(min), Math.abs(max));
  if (points.some((point) => Math.abs(min + point.rate * (max - min) - unscaledOf(point).mean) > rounding))
    warn('This setting moves scoreRange, so --target stands for another score at each value. Use --target-score.');
}

function scoreTarget(target: number, within: Amount | undefined): Target {
  const unit = (within?.isPercentage && Math.abs(target)) || 1;
  return { target, within: within && within.value * unit, scaled: false };
}

/** One `--target` of `fit`. Its name is `score`, `meanSteps`, or `results.` followed by the name of a result. */
export type NamedTarget = readonly [name: string, value: number];

const RESULT_PREFIX = 'results.';

/**
 * Parses a `--target` of `fit`: `score=12`, `steps=5`, or a result's rate such as `won=70%`. A result that is itself
 * called "score" or "steps" is written as `results.score=70%`.
 */
export function namedTarget(text: string): NamedTarget {
  if (!text.includes('='))
    throw new InvalidArgumentError(`Name what it is a target for, as in score=${text}, or won=${text} for a result.`);
  const [name, figure] = assignment(text);
  const { value, isPercentage } = amount(figure);
  if (name === 'score') return [name, value];
  if (name === 'steps' || name === 'meanSteps') {
    if (value >= 0 && !isPercentage) return ['meanSteps', value];
    throw new InvalidArgumentError('Expected a number of steps, such as steps=5.');
  }
  if (value >= 0 && value <= 1) return [name.startsWith(RESULT_PREFIX) ? name : RESULT_PREFIX + name, value];
  throw new InvalidArgumentError(`Expected score, steps, or a result with a rate from 0 to 1, such as ${name}=70%.`);
}

export function targetsOf(named: readonly NamedTarget[]): FitOptions['targets'] {
  const byName = new Map(named);
  if (byName.size < named.length) throw new UsageError('--target names the same figure twice.');
  const rates = named.filter(([name]) => name.startsWith(RESULT_PREFIX));
  const results = Object.fromEntries(rates.map(([name, rate]) => [name.slice(RESULT_PREFIX.length), rate]));
  return { score: byName.get('score'), meanSteps: byName.get('meanSteps'), results };
}
