// What the three adapters share: lines in, lines out, flags and exit codes.
import { randomInt } from 'node:crypto';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { createRng, type Rng, readSeed } from 'rollstep';

// Nobody is reading any more, as after `| head`.
process.stdout.on('error', () => process.exit(0));

const lines = createInterface({ input: process.stdin, crlfDelay: Infinity })[Symbol.asyncIterator]();

export function say(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Ends the program once all it has said is written. 0: the game is over. 1: the input ended. 2: a bad flag or file. */
export async function exit(code: 0 | 1 | 2, message?: string): Promise<never> {
  await new Promise((written) => process.stdout.write('', written));
  if (message) console.error(message);
  process.exit(code);
}

export async function ask(prompt: string): Promise<string> {
  say(prompt);
  const line = await lines.next();
  return line.done ? exit(1, 'The input ended before the game did.') : line.value;
}

/** Runs what may fail on a bad flag or file, and exits with the reason if it does. */
export async function orUsage<Value>(usage: string, attempt: () => Value): Promise<Value> {
  try {
    if (!process.argv.includes('--help')) return attempt();
    say(usage);
    return await exit(0);
  } catch (error) {
    return exit(2, `${(error as Error).message}\n${usage}`);
  }
}

/** The named flags, each of which takes a value, and up to `maxFiles` other arguments. */
export function readFlags<Name extends string>(
  names: Name[],
  maxFiles = 0,
): { [Key in Name]?: string } & { files: string[] } {
  // parseArgs would take the -5 of `--seed -5` for a flag.
  const args = process.argv
    .slice(2)
    .join('\0')
    .replace(/(--\w+)\0(-\d)/g, '$1=$2')
    .split('\0')
    .filter(Boolean);
  const options = Object.fromEntries(names.map((name) => [name, { type: 'string' as const }]));
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length > maxFiles) throw new Error(`Unexpected argument ${JSON.stringify(positionals[maxFiles])}.`);
  return { ...(values as { [Key in Name]?: string }), files: positionals };
}

/** The Rng of `--seed`. Without the flag it chooses a seed, and prints it so that the game can be played again. */
export function rngOf(flag: string | undefined): Rng {
  const seed = flag === undefined ? randomInt(1e9) : readSeed(flag);
  if (typeof seed === 'string') throw new Error(`--seed takes a whole number; got ${JSON.stringify(seed)}.`);
  if (flag === undefined) say(`Seed: ${seed}`);
  return createRng(seed);
}
