// Exposes rules that read the clock or `Math.random`, by running them in two fake environments that disagree on both.

/* oxlint-disable no-restricted-globals -- The clock is replaced here, never read. */

/** Runs a rule in fake environment 0 or 1. The two differ in the time and in the numbers that `Math.random` gives. */
export type InEnvironment = <Value>(environment: 0 | 1, rule: () => Value) => Value;

// The start time of each environment. The two differ in every field of a date, and modulo every small number.
const TIMES = [1_000_000_000_000, 1_700_086_403_333];

/**
 * Runs `work` with `Date`, `performance.now` and `Math.random` replaced, and then restores them. Running a rule twice
 * with the real ones would miss many faults: both runs fall in the same millisecond, and a one-in-a-thousand branch is
 * taken in neither.
 */
export function withFakeClockAndRandom<Value>(work: (inEnvironment: InEnvironment) => Value): Value {
  let [environment, reads] = [0, 0];
  const now = (): number => TIMES[environment]! + reads++ * (environment + 1);
  // The fake `Math.random` starts at 0 or just below 1, to take rare branches. It then advances by the golden ratio,
  // which covers the range evenly, so that a rejection sampling loop ends.
  const random = (): number => ((environment === 0 ? 0 : 1 - 2 ** -40) + reads++ * 0.6180339887498949) % 1;
  const clock = new Proxy(Date, {
    construct: (real, given, target) => Reflect.construct(real, given.length > 0 ? given : [now()], target),
  });

  const swaps: [object, string, unknown][] = [
    [Math, 'random', random],
    [Date, 'now', now],
    [globalThis, 'Date', clock],
    [(Reflect.get(globalThis, 'performance') as object | undefined) ?? {}, 'now', now],
  ];
  const originals = swaps.map(([owner, name]) => Object.getOwnPropertyDescriptor(owner, name));
  for (const [owner, name, value] of swaps)
    Reflect.defineProperty(owner, name, { value, configurable: true, writable: true });
  try {
    return work((chosen, rule) => {
      [environment, reads] = [chosen, 0];
      return rule();
    });
  } finally {
    for (const [index, [owner, name]] of swaps.entries()) {
      const original = originals[index];
      if (original) Reflect.defineProperty(owner, name, original);
      else Reflect.deleteProperty(owner, name);
    }
  }
}
