import type { Added } from '../added.js';
import type { Rules } from '../engine/rules.js';
import type { Findings } from './findings.js';
import { kindOf } from './moves.js';
import type { Trial } from './trial.js';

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
