import { parseArgs } from 'node:util';

const ALL = [
  'step',
  'size',
  'script',
  'replay',
  'check',
  'solve',
  'yahtzee',
  'equilibrium',
  'simulate',
  'threads',
  'search',
  'train',
  'host',
  'against',
];

/** What the command line asks for. All but `names` and `--targets` is for the benchmark `against`. */
export interface Flags {
  readonly names: readonly string[];
  readonly against: string | undefined;
  readonly rows: readonly string[];
  readonly turns: number | undefined;
}

/** Reads the command line, and throws at a mistake. A flag of `against` chooses that benchmark. */
export function readFlags(): Flags {
  const { values, positionals } = parseArgs({
    options: {
      targets: { type: 'boolean' },
      against: { type: 'string' },
      rows: { type: 'string' },
      turns: { type: 'string' },
    },
    allowPositionals: true,
  });
  const unknown = positionals.find((name) => !ALL.includes(name));
  if (unknown !== undefined) throw new Error(`There is no benchmark "${unknown}". Choose from ${ALL.join(', ')}.`);
  if (values.turns !== undefined && !/^[1-9]\d*$/.test(values.turns)) {
    throw new Error(`--turns must be a whole number from 1 up; got "${values.turns}".`);
  }
  const isAgainst = (values.against ?? values.rows ?? values.turns) !== undefined;
  const names = new Set(isAgainst ? [...positionals, 'against'] : positionals);
  return {
    names: names.size > 0 ? [...names] : ALL,
    against: values.against,
    rows: values.rows?.split(',') ?? [],
    turns: values.turns === undefined ? undefined : Number(values.turns),
  };
}
