// Parsers for the values of flags, in the form that commander takes, and the flags that choose a seed.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type Algorithm, createRng, type Json, type Rng, readSeed } from 'rollstep';
import { jsonOrText, parseJson } from 'rollstep/internal';

/** One `--vary` range may expand to at most this many values. */
const MAX_VALUES = 1000;

/** Makes a parser for a whole number from `least` to `most`. */
export function wholeFrom(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = toNumber(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `Expected a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ' up'}.`,
    );
  };
}

/** A number that may have been typed as a percentage. `value` is 0.5 for 50%. */
export interface Amount {
  readonly value: number;
  readonly isPercentage: boolean;
}

/** Parses any finite number, or a percentage from 0 to 100. */
export function amount(text: string): Amount {
  const isPercentage = text.endsWith('%');
  const value = isPercentage ? toNumber(text.slice(0, -1)) / 100 : toNumber(text);
  if (isPercentage ? value >= 0 && value <= 1 : Number.isFinite(value)) return { value, isPercentage };
  throw new InvalidArgumentError('Expected a rate from 0 to 1, such as 0.5 or 50%, or a score.');
}

export function finite(text: string): number {
  if (Number.isFinite(toNumber(text))) return toNumber(text);
  throw new InvalidArgumentError('Expected a number, such as 150 or -0.5.');
}

export function positiveSeconds(text: string): number {
  if (toNumber(text) > 0 && Number.isFinite(toNumber(text))) return toNumber(text);
  throw new InvalidArgumentError('Expected a number of seconds above 0, such as 0.5.');
}

export function notNegative(text: string): number {
  if (toNumber(text) >= 0) return toNumber(text);
  throw new InvalidArgumentError('Expected a number from 0 up, such as 1e-6.');
}

/** Makes a parser for a repeatable flag, which collects the flag's values in an array. */
export function each<Value>(parse: (text: string) => Value): (text: string, earlier: Value[] | undefined) => Value[] {
  return (text, earlier) => [...(earlier ?? []), parse(text)];
}

/**
 * Makes a parser that refuses a second value. It is for a flag that a user might expect to be repeatable, where the
 * last value would otherwise silently win.
 */
export function once<Value>(
  parse: (text: string) => Value,
  advice: string,
): (text: string, earlier: Value | undefined) => Value {
  return (text, earlier) => {
    if (earlier !== undefined) throw new InvalidArgumentError(`It is given twice, and ${advice}`);
    return parse(text);
  };
}

/** Splits `name=value` at its first equals sign. */
export function assignment(text: string): [name: string, value: string] {
  const at = text.indexOf('=');
  if (at > 0) return [text.slice(0, at), text.slice(at + 1)];
  throw new InvalidArgumentError('Expected "=" between its two parts.');
}

/** Parses `path=min..max` or `path=min..max:step`. */
export function range(text: string): { path: string; min: number; max: number; step: number } {
  const [path, bounds] = assignment(text);
  const [, ...parts] = /^(.+?)\.\.([^:]+)(?::(.+))?$/.exec(bounds) ?? [];
  const [min, max, step] = [toNumber(parts[0] ?? ''), toNumber(parts[1] ?? ''), toNumber(parts[2] ?? '1')];
  if (min <= max && step > 0) return { path, min, max, step };
  throw new InvalidArgumentError('Expected path=min..max or path=min..max:step, with min <= max and step > 0.');
}

/**
 * Parses a `--vary` flag, which is either a range or a list such as `path=a,b,c`. Commas and `..` inside a JSON array,
 * object or string belong to that value.
 */
export function axis(text: string): [path: string, values: Json[]] {
  const [path, list] = assignment(text);
  const items = itemsOf(list);
  if (items.every((item) => !item.includes('..') || parseJson(item).ok)) return [path, items.map(jsonOrText)];
  const { min, max, step } = range(text);
  const length = Math.floor((max - min) / step + 1e-9) + 1;
  if (length > MAX_VALUES)
    throw new InvalidArgumentError(`That is ${length} values, and the limit is ${MAX_VALUES}. Give a larger step.`);
  return [path, Array.from({ length }, (_, index) => Number((min + index * step).toPrecision(15)))];
}

/** Splits a list at its commas. An item that only begins like JSON is text, and ends at the first comma. */
function itemsOf(list: string): string[] {
  const items: string[] = [];
  for (let start = 0; start <= list.length; start += items.at(-1)!.length + 1) {
    const rest = list.slice(start);
    const whole = /^\s*["[{]/.test(rest) ? upToOuterComma(rest) : '';
    items.push(whole && parseJson(whole).ok ? whole : rest.split(',', 1)[0]!);
  }
  return items;
}

/** Returns the text before the first comma that is outside all brackets and quotes. */
function upToOuterComma(text: string): string {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|[[\]{},]/g)) {
    if (token === ',' && depth === 0) return text.slice(0, index);
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth--;
  }
  return text;
}

/** Parses a decimal number, or returns NaN. Unlike `Number`, it accepts neither an empty string nor hexadecimal. */
function toNumber(text: string): number {
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

export interface SeedFlags {
  readonly seed?: bigint | string;
  readonly algorithm?: Algorithm;
}

export function addSeedFlags(command: Command, meaning: string): Command {
  return command
    .option('--seed <seed>', `${meaning}: an integer or a word`, (text) => {
      if (text.trim() === '') throw new InvalidArgumentError('Expected an integer or a word.');
      return readSeed(text);
    })
    .addOption(new Option('--algorithm <name>', 'the generator (default: xoroshiro)').choices(['xoroshiro', 'python']));
}

/** Creates the Rng that `--seed` and `--algorithm` ask for. `fallback` is the seed to use if `--seed` is not given. */
export function rngOf({ seed, algorithm }: SeedFlags, fallback: number | bigint | string): Rng {
  return createRng(seed ?? fallback, { algorithm });
}
