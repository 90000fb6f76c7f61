// The report that `checkGame` returns when every game passes: what the games covered, and what deserves a warning.

import type { Added } from '../api/added-members.js';
import type { Rules } from '../game/rules.js';
import { show } from '../json/show.js';
import { isRecord, type Path } from '../json/tree.js';
import { nameViewer } from './secrets/observe.js';
import { kindOf, type Trace } from './trace.js';

/** What the generated games reached. A result, action or event that is missing here was never checked. */
export interface Report extends Added<ReportAdditions> {
  /** The seed from which the games were generated. */
  readonly seed: number;
  /** How many games were played. */
  readonly runs: number;
  /** How many steps were played, over all games. */
  readonly steps: number;
  /** How many games were still going at `maxSteps`. */
  readonly cutOff: number;
  /** How many games ended with each result. */
  readonly results: Readonly<Record<string, number>>;
  /** How often each `type` of action was played. */
  readonly actions: Readonly<Record<string, number>>;
  /** How often each `type` of event was emitted. */
  readonly events: Readonly<Record<string, number>>;
}

interface ReportAdditions {
  /**
   * The secrets that were not fully checked. Either some viewer never had a second game to compare, which looked the
   * same but held a different secret, or a viewer learned the secret from an action for which `reveals` returned `true`
   * instead of naming who may learn it.
   */
  readonly unchecked: readonly string[];
  /** Descriptions of hazards that broke no law in these games, but easily could. */
  readonly warnings: readonly string[];
}

/** Counts the results, actions and events of the games that pass, and builds the report from the counts. */
export function createTally(
  seed: number,
  findings: Findings,
): { add(rules: Rules, trace: Trace): void; report(): Report } {
  const totals = { runs: 0, steps: 0, cutOff: 0 };
  const [results, actions, events] = [new Map<string, number>(), new Map<string, number>(), new Map<string, number>()];
  const count = (counts: Map<string, number>, name: string): unknown => counts.set(name, (counts.get(name) ?? 0) + 1);
  const sorted = (counts: Map<string, number>): Record<string, number> =>
    Object.fromEntries([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));

  return {
    add(rules, trace) {
      const outcome = rules.outcome(trace.results.at(-1)!.state);
      totals.runs++;
      totals.steps += trace.steps.length;
      if (outcome) count(results, outcome.result);
      else totals.cutOff++;
      for (const { action } of trace.steps) count(actions, kindOf(action));
      for (const ran of trace.results)
        for (const event of ran.events) count(events, kindOf(rules.script ? unwrapped(event) : event));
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

/** A script stores an event that only some seats get inside one of the type `told`. */
function unwrapped(event: unknown): unknown {
  return isRecord(event) && event.type === 'told' && 'seenBy' in event ? event.event : event;
}

const MAX_WARNINGS = 10;

/** Collects the warnings and the coverage of secrets that the laws record while games pass. */
export interface Findings {
  /** Records that a secret was not empty, and had to be hidden from this viewer. */
  kept(secret: Path, viewer: number | null): void;
  /** Records that the viewer observed the same in two games that differ in this secret. */
  checked(secret: Path, viewer: number | null): void;
  /**
   * Records that a kind of action leaked this secret to the viewer, and passed only because `reveals` returned `true`.
   * Without `action`, the secret is listed as unchecked and no warning is given.
   */
  excused(secret: Path, viewer: number | null, action?: string): void;
  /** Records a warning. Of several warnings that differ only in their array indices, or have one `kind`, only the first is kept. */
  warn(warning: string, kind?: string): void;
  summary(): { unchecked: string[]; warnings: string[] };
}

/** Maps the path of each secret to a set of viewers: seats, or `null` for a spectator. */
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
      if (action !== undefined) excusedActions.add(action);
    },
    warn(warning, kind = warning.replace(/\[\d+\]/g, '')) {
      if (!warnings.has(kind) && warnings.size < MAX_WARNINGS) warnings.set(kind, warning);
    },
    summary() {
      const done = new Set(pairsIn(checked).map((pair) => pair.join()));
      const unchecked = [...pairsIn(kept).filter((pair) => !done.has(pair.join())), ...pairsIn(excused)];
      return {
        unchecked: [...new Set(unchecked.map(([secret]) => secret))].sort(),
        warnings: [...warnings.values(), ...(excusedActions.size > 0 ? [excusedWarning(excused, excusedActions)] : [])],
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

/** Lists the (secret, viewer) pairs. Paths become text, since each config has its own array for the same path. */
function pairsIn(notes: Notes): [secret: string, viewer: number | null][] {
  return [...notes].flatMap(([secret, viewers]) =>
    [...viewers].map((viewer): [string, number | null] => [secret.join('.'), viewer]),
  );
}
