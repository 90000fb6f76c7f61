import { DerivedDice } from '../../random/derived.js';

/** Derived dice that tell whether a step was left to chance. */
export class CountedDice extends DerivedDice {
  /** How many draws so far had more than one result. */
  draws = 0;

  override int(min: number, max: number): number {
    if (min < max) this.draws++;
    return super.int(min, max);
  }
}
