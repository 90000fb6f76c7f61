/** Sets up one batch, untimed, and returns the timed part, which says how many units of work it did. */
export type Contender = () => () => number | Promise<number>;

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** CPU time, with garbage collection and compiling, which other work on the machine changes least. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

export async function timed<Value>(work: () => Value | Promise<Value>): Promise<[seconds: number, value: Value]> {
  const start = performance.now();
  const value = await work();
  return [(performance.now() - start) / 1000, value];
}

/** Each contender's median seconds for a unit of work. They take turns, so that a busy moment slows them all. */
export async function inTurns<Name extends string>(
  contenders: Record<Name, Contender>,
  turns = 9,
): Promise<Record<Name, number>> {
  const entries = Object.entries<Contender>(contenders).map(([name, prepare]) => ({
    name,
    prepare,
    times: [] as number[],
  }));
  // Turn 0 warms up the compiler, and is not counted.
  for (let turn = 0; turn <= turns; turn++) {
    for (const { prepare, times } of entries) {
      const work = prepare();
      globalThis.gc?.();
      const [seconds, units] = await timed(work);
      if (turn > 0) times.push(seconds / units);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

/** Three significant digits, with thousands marked. */
export function figure(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: 3 });
}

export function printTable(rows: readonly (readonly string[])[]): void {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  for (const row of rows) {
    console.log(
      `  ${row.map((cell, column) => (column ? cell.padStart(widths[column]!) : cell.padEnd(widths[0]!))).join('  ')}`,
    );
  }
}

/** Reports a target. Under `--targets`, one that was missed fails the run. */
export function target(claim: string, met: boolean): void {
  console.log(`  ${met ? 'met' : 'MISSED'}: ${claim}`);
  if (!met && process.argv.includes('--targets')) process.exitCode = 1;
}

/** Checks an answer. A wrong one fails any run, since the time that it took means nothing. */
export function confirm(claim: string, holds: boolean): void {
  console.log(`  ${holds ? 'true' : 'FALSE'}: ${claim}`);
  if (!holds) process.exitCode = 1;
}
