import type { Runner } from '../../engine/runner.js';

/** The scores of a game that is cut off in this state: what each seat has earned, within the range, if the game says. */
export function earnedScores({ earned, scoreRange: [min, max] }: Runner, state: unknown): number[] | undefined {
  return earned?.(state).map((score) => Math.max(min, Math.min(max, score)));
}
