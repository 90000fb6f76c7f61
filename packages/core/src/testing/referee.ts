import { LAWS } from '../engine/laws.js';
import type { Rules } from '../engine/rules.js';
import { type Ran, runInPlace, runOnDraft, runSetup } from '../engine/runners.js';
import { messageOf } from '../error.js';
import { copy } from '../json/copy.js';
import { show } from '../json/show.js';
import type { Source } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import { answersLaw } from './laws/answers.js';
import { firstDifference } from './laws/first-difference.js';
import { keyLaw } from './laws/key.js';
import { secretsLaw } from './laws/secrets.js';
import { checkShapes } from './laws/shapes.js';
import type { LawOptions } from './options.js';
import { playTape, type Tape, type Taped, taping } from './tape.js';
import type { Referee } from './trial.js';
import { under, Violation } from './violation.js';
import type { InWorld } from './worlds.js';

const SAME_STEP =
  'The same step was run twice, with the same dice. Look for a global generator, the clock, or a variable outside the state';
const TWO_RUNNERS = 'The step was run on a draft, as step does, and on a plain copy, as simulation does';

/** A referee that holds each step to the laws and the invariants. It remembers keys and secrets from game to game. */
export function strictReferee(rules: Rules, options: LawOptions, inWorld: InWorld): Referee {
  const { config } = rules;
  const invariants = [
    ...Object.entries(rules.definition.invariants ?? {}),
    ...Object.entries(options.invariants ?? {}),
  ];
  const stepInvariants = Object.entries(options.stepInvariants ?? {});
  const checkAnswers = answersLaw(rules, inWorld);
  const checkKey = keyLaw(rules);
  const secrets = options.secrets && secretsLaw(rules, options.secrets);
  if (options.twin !== undefined) {
    checkKey(options.twin);
    secrets?.remember(options.twin);
  }

  /** Runs a step again on its tape, and demands the same draws and the same result. */
  function repeat(law: string, how: string, tape: Tape, expected: object, run: (dice: Dice) => object): void {
    const again: Taped[] = [];
    let result: object;
    try {
      result = run(createDice(taping(playTape(tape), again)));
    } catch (thrown) {
      throw new Violation(law, `${how}. Only the second run threw: ${messageOf(thrown)}`, undefined, thrown);
    }
    const differs = firstDifference(expected, result) ?? firstDifference({ draws: tape }, { draws: again });
    if (differs) throw new Violation(law, `${how}: ${differs}.`);
  }

  function runTwice(source: Source, tape: Tape, run: (dice: Dice) => Ran): Ran {
    const ran = inWorld(0, () => under(LAWS.noThrow, () => run(createDice(source))));
    checkShapes(rules, ran);
    inWorld(1, () => repeat(LAWS.deterministic, SAME_STEP, tape, ran, run));
    return ran;
  }

  function checkState(ran: Ran): void {
    for (const [name, invariant] of invariants) demand(name, () => invariant(ran.state, config), ran.state);
    checkAnswers(ran);
    checkKey(ran.state);
  }

  return {
    start(source, tape) {
      const ran = runTwice(source, tape, (dice) => runSetup(rules, dice));
      checkState(ran);
      secrets?.check(undefined, tape, ran, (_, other) => runSetup(rules, createDice(playTape(other))), false);
      return ran;
    },

    step(before, action, source, tape) {
      const ran = runTwice(source, tape, (dice) => runOnDraft(rules, before, action, dice));
      repeat(LAWS.runners, TWO_RUNNERS, tape, { state: ran.state }, (dice) => {
        const state = copy(before);
        runInPlace(rules, state, action, dice, rules.actor(before));
        return { state };
      });
      const facts = { before, action, events: ran.events, after: ran.state };
      for (const [name, invariant] of stepInvariants) demand(name, () => invariant(facts, config), ran.state);
      checkState(ran);

      const rerun = (from: unknown, other: Tape): Ran =>
        rules.refusal(from, action) === undefined
          ? runOnDraft(rules, from, action, createDice(taping(playTape(other), [])))
          : ran;
      secrets?.check(before, tape, ran, rerun, options.reveals?.(action, before) ?? false);
      return ran;
    },
  };
}

function demand(law: string, invariant: () => boolean, state: unknown): void {
  let holds: unknown;
  try {
    holds = invariant();
  } catch (thrown) {
    throw new Violation(law, `The invariant threw: ${messageOf(thrown)}`, undefined, thrown);
  }
  if (!holds)
    throw new Violation(law, `The invariant gave ${show(holds)}, with the state at ${JSON.stringify(state)}.`);
}
