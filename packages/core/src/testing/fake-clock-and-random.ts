/* oxlint-disable no-restricted-globals -- The clock is replaced here, never read. */

/** Runs a rule in one of two worlds, which differ in the time and in what the global generator gives. */
export type InWorld = <Value>(world: 0 | 1, rule: () => Value) => Value;

// They differ in every field of a date, and in the remainder by every small number.
const TIMES = [1_000_000_000_000, 1_700_086_403_333];

/**
 * Runs `work` with the clock and the global generator replaced. Running a rule twice in the real world would miss
 * much: both runs fall in one millisecond, and a one-in-a-thousand branch is taken in neither.
 */
export function withFakeClockAndRandom<Value>(work: (inWorld: InWorld) => Value): Value {
  let [world, reads] = [0, 0];
  const now = (): number => TIMES[world]! + reads++ * (world + 1);
  // It starts at an extreme, and goes on by the golden ratio so that a loop which draws until it is content ends.
  const random = (): number => ((world === 0 ? 0 : 1 - 2 ** -40) + reads++ * 0.6180339887498949) % 1;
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
      [world, reads] = [chosen, 0];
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
