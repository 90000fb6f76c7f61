/** The most that a fraction may take: unfinished states, branches of their dice, digits of a number, and operations on 64-bit words. */
export const MOST = { states: 100_000, branches: 3_000_000, digits: 30_000, work: 1e8 };

/** Thrown where there is no fraction to give. Its message ends the sentence "There is no exact fraction, because". */
export class NoFraction extends Error {}

/** For a game that needs more than one of the limits. */
export function pastLimit(what: string): NoFraction {
  return new NoFraction(`the game passes the limit for fractions of ${what}`);
}

/** For a game whose value is infinite, or rests on who gains from a game without end. */
export function endlessPlay(): NoFraction {
  return new NoFraction('play that never ends decides the score, which leaves it no single finite value');
}

/** What `prove` gives, or `null` with a warning that says why. */
export function orWarning<Value>(prove: () => Value): { value: Value | null; warnings: string[] } {
  try {
    return { value: prove(), warnings: [] };
  } catch (thrown) {
    if (!(thrown instanceof NoFraction)) throw thrown;
    return { value: null, warnings: [`There is no exact fraction, because ${thrown.message}.`] };
  }
}
