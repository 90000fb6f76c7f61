import { runOnDraft, runSetup, type StateAndEvents } from '../game/step.js';
import { show } from '../json/show.js';
import type { Source } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { LAWS } from '../runner/laws.js';
import type { Runner } from '../runner/runner.js';
import { holds } from '../validation/options.js';
import type { InWorld } from './fake-clock-and-random.js';
import { answersLaw } from './laws/answers.js';
import { copiesLaw, repeat } from './laws/copies.js';
import { keyLaw } from './laws/key.js';
import { checkShapes } from './laws/schemas.js';
import type { LawOptions } from './options.js';
import type { Findings } from './report.js';
import { checkAudience } from './secrets/declared.js';
import { secretsLaw } from './secrets/law.js';
import { openChoices } from './secrets/open-choice.js';
import { fitsOneLine, notingItems } from './story.js';
import type { Tape } from './tape.js';
import { naming, type Played, type Referee } from './trial.js';
import { messageWithPlace, under, Violation } from './violation.js';

const SAME_STEP =
  'The same step was run twice, with the same dice. Look for a global generator, the clock, or a variable outside the state';

/** What a referee works with, besides the rules and the options. */
export interface Setting {
  readonly inWorld: InWorld;
  readonly findings: Findings;
  /** Chooses a few twins for the secrets law. With none, as for a single step, all are tried. */
  readonly seed?: number;
}

export interface StrictReferee extends Referee {
  /** Says that only this law matters from here on, as in shrinking, so that costly others may be passed over. */
  narrowTo(law: string): void;
}

/** A referee that holds each step to the laws and the invariants. It remembers keys from game to game. */
export function strictReferee(
  runner: Runner,
  options: LawOptions,
  { inWorld, findings, seed }: Setting,
): StrictReferee {
  const { config } = runner;
  const invariants = [...Object.entries(runner.invariants), ...Object.entries(options.invariants ?? {})];
  const stepInvariants = Object.entries(options.stepInvariants ?? {});
  const checkAnswers = answersLaw(runner, inWorld);
  const checkKey = keyLaw(runner);
  const copies = copiesLaw(runner, findings, options.twin);
  let checkSecrets = secretsLaw(runner, options, findings, seed);
  let noteOpenChoice = openChoices(runner, options, findings);
  if (options.twin !== undefined) checkKey(options.twin);

  /** Runs the setup or a step twice, and holds it to the laws that both share and then to those of `check`. */
  function judge(
    source: Source,
    tape: Tape,
    run: (dice: Dice) => StateAndEvents,
    check: (ran: StateAndEvents) => void,
  ): StateAndEvents {
    const ran = inWorld(0, () => under(LAWS.noThrow, () => run(notingItems(createDice(source), tape))));
    try {
      checkShapes(runner, ran);
      inWorld(1, () => repeat(LAWS.deterministic, SAME_STEP, tape, ran, run));
      check(ran);
      return ran;
    } catch (thrown) {
      if (thrown instanceof Violation && thrown.law !== LAWS.json) thrown.after = ran.state;
      throw thrown;
    }
  }

  function checkState(played: Played): void {
    const { ran } = played;
    for (const [name, invariant] of invariants) demand(name, () => invariant(ran.state, config), ran.state);
    checkAnswers(played);
    checkKey(ran.state);
  }

  return {
    narrowTo(law) {
      noteOpenChoice = () => {};
      if (law !== LAWS.secrets) checkSecrets = () => {};
    },

    start(source, tape) {
      const run = (dice: Dice): StateAndEvents => runSetup(runner, dice);
      return judge(source, tape, run, (ran) => {
        const played = { before: undefined, action: undefined, tape, ran };
        checkState(played);
        inWorld(0, () => copies.start(tape, ran));
        checkSecrets(played);
      });
    },

    step(before, { seat, action }, source, tape) {
      checkAudience(runner, options, action, before);
      const run = (dice: Dice): StateAndEvents => runOnDraft(runner, before, action, dice, seat);
      return judge(source, tape, run, (ran) => {
        for (const [name, invariant] of stepInvariants) {
          const facts = { before, ...naming(seat), action, events: ran.events, after: ran.state };
          demand(name, () => invariant(facts, config), ran.state);
        }
        const played = { before, seat, action, tape, ran };
        checkState(played);
        copies.step(played);
        checkSecrets(played);
        noteOpenChoice(played);
      });
    },
  };
}

function demand(law: string, invariant: () => boolean, state: unknown): void {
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
