// A state lives in three forms: as `step` leaves it, as simulation leaves it, and as JSON gives it back. They are equal
// as trees, and yet may differ in the sign of a zero, and in whether two places hold one object or two.

import { type Ran, runOnDraft } from '../../engine/draft-runner.js';
import { LAWS } from '../../engine/laws.js';
import type { Runner } from '../../engine/runner.js';
import { messageOf } from '../../error.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { createDice } from '../../random/dice.js';
import type { Findings } from '../findings.js';
import { viewersOf } from '../secrets/observe.js';
import { playTape, type Tape } from '../tape.js';
import type { Played } from '../trial.js';
import { Violation } from '../violation.js';
import { aliasLaw } from './aliases.js';
import { firstDifference } from './first-difference.js';
import { lossesOf, unlikeZeros } from './quirks.js';
import { repeat } from './repeat.js';
import { turnOf } from './turn.js';

const TWO_RUNNERS = 'The step was run on a draft, as step does, and on a plain copy, as simulation does';

const stored = (state: unknown): unknown => frozenCopy(JSON.parse(JSON.stringify(state)));

export interface CopiesLaw {
  start(tape: Tape, ran: Ran): void;
  step(played: Played): void;
}

/** Demands that the three forms behave the same, and warns of what they differ in where they do. */
export function copiesLaw(runner: Runner, findings: Findings, twin: unknown): CopiesLaw {
  /** Simulation's form of the latest state. A regression test gives it as its twin. */
  let simulated = twin;
  const watchAliases = aliasLaw();

  function answers(state: unknown): unknown {
    const outcome = runner.outcome(state);
    return frozenCopy({
      outcome,
      ...(!outcome && turnOf(runner, state)),
      views: runner.hidden && viewersOf(runner).map((viewer) => runner.view(state, viewer)),
    });
  }

  function answersDiffer(state: unknown, form: unknown): string | undefined {
    try {
      return firstDifference(answers(state), answers(form));
    } catch (thrown) {
      return `a rule threw for only one: ${messageOf(thrown)}`;
    }
  }

  function checkStored(state: unknown): void {
    const causes = lossesOf(state);
    const differs = causes.length > 0 && answersDiffer(state, stored(state));
    if (differs)
      throw blaming(causes, new Violation(LAWS.stored, `The rules were asked about a state and its JSON: ${differs}.`));
    for (const cause of causes) findings.warn(cause);
  }

  function checkRunners({ before, seat, action, tape, ran: { state } }: Played): void {
    const from = equal(simulated, before) ? simulated : before;
    const next = runner.copy.run(from);
    const checkAliases = watchAliases(before, next);
    const blame = (violation: Violation, causes: string[]): Violation =>
      blaming(causes, violation, unlikeZeros(before, from).length > 0 ? from : undefined);
    try {
      repeat(LAWS.runners, TWO_RUNNERS, tape, { state }, (dice) => {
        runner.apply(next, runner.copyAction.run(action), dice, seat ?? runner.actor(before));
        return { state: next };
      });
    } catch (thrown) {
      const zeros = [...unlikeZeros(before, from), ...unlikeZeros(state, next)];
      throw blame(thrown as Violation, [...zeros, ...lossesOf(before), ...lossesOf(next)]);
    }
    checkAliases(state);
    simulated = next;
    const zeros = unlikeZeros(state, next);
    const differs = zeros.length > 0 && answersDiffer(state, frozenCopy(next));
    if (differs) throw blame(new Violation(LAWS.runners, `${TWO_RUNNERS}: ${differs}.`), zeros);
    for (const zero of zeros) findings.warn(zero);
  }

  return {
    start(tape, { state }) {
      // The engine copies what the setup returns, so an object that stood twice in it is two objects from the start.
      const returned = runner.start(createDice(playTape(tape)));
      for (const cause of lossesOf(returned)) findings.warn(cause);
      simulated = state;
      checkStored(state);
    },
    step(played) {
      const { before, seat, action, tape, ran } = played;
      checkRunners(played);
      const causes = lossesOf(before);
      try {
        if (causes.length > 0)
          repeat(LAWS.stored, 'The step was run on a state and on its JSON', tape, ran, (dice) =>
            runOnDraft(runner, stored(before), action, dice, seat),
          );
      } catch (thrown) {
        throw blaming(causes, thrown as Violation);
      }
      checkStored(ran.state);
    },
  };
}

function blaming(causes: readonly string[], { law, message, cause }: Violation, twin?: unknown): Violation {
  return new Violation(law, [message, ...[...new Set(causes)].slice(0, 3)].join('\n'), twin, cause);
}
