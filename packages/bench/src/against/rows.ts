import type { workloads } from './workloads.js';

/** One line of the comparison. */
export interface Row {
  readonly name: string;
  readonly workload: keyof typeof workloads;
  /** The lowest speed that is allowed, as a multiple of the other build's. By default the row must be no slower. */
  readonly least?: number;
  /** Each turn has a new process and no warm-up, as when a user runs it once. */
  readonly cold?: boolean;
  /** Its process may peak at no more memory than the other build's. */
  readonly lean?: boolean;
  /** Flags for Node. */
  readonly flags?: readonly string[];
}

const row = (workload: Row['workload'], rest?: Partial<Row>): Row => ({ name: workload, workload, ...rest });
const flags = ['--disallow-code-generation-from-strings'];

const ROWS = [
  row('simulate-dragon'),
  row('simulate-pig'),
  row('simulate-dragon-mixed'),
  row('simulate-pig-mixed'),
  row('simulate-dragon', { name: 'simulate-dragon-no-eval', flags }),
  row('simulate-pig', { name: 'simulate-pig-no-eval', flags }),
  row('simulate-dungeon'),
  row('simulate-duel'),
  row('solve-pig', { cold: true, lean: true }),
  row('solve-dungeon', { cold: true }),
  row('search-duel'),
  row('step-dragon'),
  row('step-deck'),
  // `step` looks through a long array to freeze what is new in it, since immer has no public way to tell what changed.
  row('step-large', { least: 0.5 }),
  row('replay-dragon'),
  row('check-dragon', { cold: true }),
];

/** The rows that the names choose, or all for none. A name that is no row's chooses those that start with it. */
export function chooseRows(names: readonly string[]): Row[] {
  if (names.length === 0) return ROWS;
  return names.flatMap((name) => {
    const exact = ROWS.filter((each) => each.name === name);
    const chosen = exact.length > 0 ? exact : ROWS.filter((each) => each.name.startsWith(`${name}-`));
    if (chosen.length > 0) return chosen;
    throw new Error(`There is no row "${name}". Choose from ${ROWS.map((each) => each.name).join(', ')}.`);
  });
}
