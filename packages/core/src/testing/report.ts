import type { Added } from '../api/added-members.js';
import type { Rules } from '../game/rules.js';
import { show } from '../json/show.js';
import type { Path } from '../json/tree.js';
import { nameViewer } from './secrets/observe.js';
import { kindOf, type Trial } from './trial.js';

/** What the generated games reached. A result, action or event that is missing here was never checked. */
export interface Report extends Added<ReportAdditions> {
  readonly seed: number;
  readonly runs: number;
  readonly steps: number;
  /** How many games were still going at `maxSteps`. */
  readonly cutOff: number;
  readonly results: Readonly<Record<string, number>>;
  /** Counted by `type`. */
  readonly actions: Readonly<Record<string, number>>;
  /** Counted by `type`. */
  readonly events: Readonly<Record<string, number>>;
}

interface ReportAdditions {
  /**
   * The secrets for which some viewer never had a twin: a game that it could not tell apart, with another secret. Also
   * those that a viewer learnt of where `reveals` returned `true`, and so did not say who may.
   */
  readonly unchecked: readonly string[];
  /** What broke no law in these games, and easily could. */
  readonly warnings: readonly string[];
}

export function createTally(
  seed: number,
  findings: Findings,
): { add(rules: Rules, trial: Trial): void; report(): Report } {
  const totals = { runs: 0, steps: 0, cutOff: 0 };
  const [results, actions, events] = [new Map<string, number>(), new Map<string, number>(), new Map<string, number>()];
  const count = (counts: Map<string, number>, name: string): unknown => counts.set(name, (counts.get(name) ?? 0) + 1);
  const sorted = (counts: Map<string, number>): Record<string, number> =>
    Object.fromEntries([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));

  return {
    add(rules, trial) {
      const outcome = rules.outcome(trial.results.at(-1)!.state);
      totals.runs++;
      totals.steps += trial.steps.length;
      if (outcome) count(results, outcome.result);
      else totals.cutOff++;
      for (const { action } of trial.steps) count(actions, kindOf(action));
      for (const ran of trial.results) for (const event of ran.events) count(events, kindOf(event));
    },
    report: () => ({
      seed,
      ...totals,
      results: sorted(results),
      actions: sorted(actions),
      events: sorted(events),
      ...findings.summary(),
    }),
  };
}

const MAX_WARNINGS = 10;

/** What the laws have to say of games that pass. */
export interface Findings {
  /** Notes that a secret held something, and was to be kept from this viewer. */
  kept(secret: Path, viewer: number | null): void;
  /** Notes that the viewer observed the same in two games that differ in this secret. */
  checked(secret: Path, viewer: number | null): void;
  /** Notes that the viewer learnt of this secret from a kind of action, and passed only because `reveals` gave `true`. */
  excused(secret: Path, viewer: number | null, action: string): void;
  /** Of warnings that differ only in their indices, the first is kept. */
  warn(warning: string): void;
  summary(): { unchecked: string[]; warnings: string[] };
}

/** For each secret, some viewers. */
type Notes = Map<Path, Set<number | null>>;

export function createFindings(): Findings {
  const [kept, checked]: [Notes, Notes] = [new Map(), new Map()];
  const warnings = new Map<string, string>();
  const excused: Notes = new Map();
  const excusedActions = new Set<string>();
  return {
    kept: noteIn(kept),
    checked: noteIn(checked),
    excused(secret, viewer, action) {
      noteIn(excused)(secret, viewer);
      excusedActions.add(action);
    },
    warn(warning) {
      const kind = warning.replace(/\[\d+\]/g, '');
      if (!warnings.has(kind) && warnings.size < MAX_WARNINGS) warnings.set(kind, warning);
    },
    summary() {
      const done = new Set(pairsIn(checked).map((pair) => pair.join()));
      const unchecked = [...pairsIn(kept).filter((pair) => !done.has(pair.join())), ...pairsIn(excused)];
      return {
        unchecked: [...new Set(unchecked.map(([secret]) => secret))].sort(),
        warnings: [...warnings.values(), ...(excused.size > 0 ? [excusedWarning(excused, excusedActions)] : [])],
      };
    },
  };
}

function excusedWarning(excused: Notes, actions: ReadonlySet<string>): string {
  const viewers = [...new Set(pairsIn(excused).map(([, viewer]) => viewer))].sort((a, b) => (a ?? -1) - (b ?? -1));
  return (
    `reveals returned true for ${show([...actions].sort())}, so nothing checked who may learn from that. ` +
    `These did learn of a secret: ${viewers.map(nameViewer).join(', ')}. ` +
    'Return the seats that may learn, such as [0], with null for a spectator, and all others are checked.'
  );
}

function noteIn(notes: Notes): Findings['kept'] {
  return (secret, viewer) => {
    if (!notes.has(secret)) notes.set(secret, new Set());
    notes.get(secret)!.add(viewer);
  };
}

/** Each config has paths of its own, so here they go by name. */
function pairsIn(notes: Notes): [secret: string, viewer: number | null][] {
  return [...notes].flatMap(([secret, viewers]) =>
    [...viewers].map((viewer): [string, number | null] => [secret.join('.'), viewer]),
  );
}
