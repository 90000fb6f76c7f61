// The test oracle: a stepper that runs the setup and each step, and checks the result against every law and invariant.
// The larger laws have files of their own, in laws/ and secrets/.

import { RollstepError } from '../api/errors.js';
import { runOnDraft, runSetup, type StateAndEvents } from '../game/step.js';
import { show } from '../json/show.js';
import type { Source } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { LAWS } from '../runner/laws.js';
import type { Runner } from '../runner/runner.js';
import { holds } from '../validation/options.js';
import { fitsOneLine } from './describe-step.js';
import { rememberingItems } from './drawn-items.js';
import type { InEnvironment } from './fake-clock-and-random.js';
import { answersLaw } from './laws/answers.js';
import { checkRepeatable, copiesLaw } from './laws/copies.js';
import { keyLaw } from './laws/key.js';
import { checkShapes } from './laws/schemas.js';
import { describeScriptError } from './laws/zones.js';
import type { LawOptions } from './options.js';
import type { Recording } from './recording.js';
import type { Findings } from './report.js';
import { checkAudience } from './secrets/declared.js';
import { secretsLaw } from './secrets/law.js';
import { openChoices } from './secrets/open-choice.js';
import { type Move, type Played, type Stepper, seatField } from './trace.js';
import { messageWithPlace, runRule, Violation } from './violation.js';

const SAME_STEP =
  'The same step was run twice, with the same dice. Look for a global generator, the clock, or a variable outside the state';

/** What a checking stepper needs besides the rules and the user's options. */
interface CheckContext {
  readonly inEnvironment: InEnvironment;
  readonly findings: Findings;
  /**
   * Seeds the choice of a few alternative games for the secrets law to compare with each step. Without a seed, as in
   * `checkStep`, every alternative is tried.
   */
  readonly seed?: number;
}

export interface CheckingStepper extends Stepper {
  /** Tells the stepper that only this law matters from now on, as during shrinking, so it may skip costly checks. */
  narrowTo(law: string): void;
}

/**
 * Creates a stepper that throws a Violation when a step breaks a law or an invariant. The stepper remembers states by
 * their `key`, so that states from different games are compared too.
 */
export function checkingStepper(
  runner: Runner,
  options: LawOptions,
  { inEnvironment, findings, seed }: CheckContext,
): CheckingStepper {
  const { config } = runner;
  const invariants = [...Object.entries(runner.invariants), ...Object.entries(options.invariants ?? {})];
  const stepInvariants = Object.entries(options.stepInvariants ?? {});
  const checkAnswers = answersLaw(runner, inEnvironment);
  const checkKey = keyLaw(runner);
  const copies = copiesLaw(runner, findings, options.twin);
  let checkSecrets = secretsLaw(runner, options, findings, seed);
  let noteOpenChoice = openChoices(runner, options, findings);
  if (options.twin !== undefined) checkKey(options.twin);

  /**
   * Runs the setup or a step twice, to check that it is deterministic and fits the schemas. `check` then applies the
   * remaining laws to the result.
   */
  function runAndCheck(
    { before, ...move }: Move & { before: unknown },
    source: Source,
    recording: Recording,
    run: (dice: Dice) => StateAndEvents,
    check: (ran: StateAndEvents) => void,
  ): StateAndEvents {
    const runOnce = (): StateAndEvents =>
      runRule(LAWS.noThrow, () => run(rememberingItems(createDice(source), recording)));
    const ran = inEnvironment(0, () => placingErrors(runOnce, before, move, recording));
    try {
      checkShapes(runner, ran);
      inEnvironment(1, () => checkRepeatable(LAWS.deterministic, SAME_STEP, recording, ran, run));
      check(ran);
      return ran;
    } catch (thrown) {
      if (thrown instanceof Violation && thrown.law !== LAWS.json) thrown.after = ran.state;
      throw thrown;
    }
  }

  /** Runs the setup or a step. If it breaks a rule of scripts, the Violation names the line that did. */
  function placingErrors(run: () => StateAndEvents, before: unknown, move: Move, recording: Recording): StateAndEvents {
    try {
      return run();
    } catch (thrown) {
      if (!runner.script || !(thrown instanceof Violation && thrown.cause instanceof RollstepError)) throw thrown;
      if (thrown.cause.code === 'broken-rule' && thrown.message === thrown.cause.message)
        thrown.message = describeScriptError(runner, thrown.cause, before, move, recording);
      throw thrown;
    }
  }

  function checkState(played: Played): void {
    const { ran } = played;
    for (const [name, invariant] of invariants) checkInvariant(name, () => invariant(ran.state, config), ran.state);
    checkAnswers(played);
    checkKey(ran.state);
  }

  return {
    narrowTo(law) {
      noteOpenChoice = () => {};
      if (law !== LAWS.secrets) checkSecrets = () => {};
    },

    start(source, recording) {
      const run = (dice: Dice): StateAndEvents => runSetup(runner, dice);
      return runAndCheck({ before: undefined, action: undefined }, source, recording, run, (ran) => {
        const played = { before: undefined, action: undefined, recording, ran };
        checkState(played);
        inEnvironment(0, () => copies.start(recording, ran));
        checkSecrets(played);
      });
    },

    step(before, { seat, action }, source, recording) {
      checkAudience(runner, options, action, before);
      const run = (dice: Dice): StateAndEvents => runOnDraft(runner, before, action, dice, seat);
      return runAndCheck({ before, seat, action }, source, recording, run, (ran) => {
        for (const [name, invariant] of stepInvariants) {
          const facts = { before, ...seatField(seat), action, events: ran.events, after: ran.state };
          checkInvariant(name, () => invariant(facts, config), ran.state);
        }
        const played = { before, seat, action, recording, ran };
        checkState(played);
        copies.step(played);
        checkSecrets(played);
        noteOpenChoice(played);
      });
    },
  };
}

/** Throws a Violation if the invariant does not hold or throws. `law` is the invariant's name. */
function checkInvariant(law: string, invariant: () => boolean, state: unknown): void {
  let verdict: unknown;
  try {
    verdict = invariant();
  } catch (thrown) {
    throw new Violation(law, `The invariant threw: ${messageWithPlace(thrown)}`, undefined, thrown);
  }
  if (holds(law, verdict)) return;
  const where = fitsOneLine(state) ? `, with the state at ${JSON.stringify(state)}` : '';
  throw new Violation(law, `The invariant gave ${show(verdict)}${where}.`);
}
