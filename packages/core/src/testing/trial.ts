import { type Ran, runOnDraft, runSetup } from '../engine/draft-runner.js';
import type { Playthrough } from '../engine/game.js';
import type { Rules } from '../engine/rules.js';
import { equal } from '../json/compare.js';
import { frozenCopy } from '../json/copy.js';
import type { Source } from '../random/call.js';
import { createDice } from '../random/dice.js';
import { playTape, type Tape, type Taped, taping, valuesOf } from './tape.js';
import { attempt, Violation } from './violation.js';

/** A game as the kit keeps it: a tape of dice for each step, so that deleting a step shifts no later roll. */
export interface Script {
  readonly setup: Tape;
  readonly steps: readonly { readonly action: unknown; readonly tape: Tape }[];
}

/** A script as it was really played, up to the first broken law. */
export interface Trial extends Script {
  /** The start, and what each step gave. */
  readonly results: readonly Ran[];
  readonly violation?: Violation;
}

/** Chooses the actions and the dice. `next` returns nothing to stop. */
export interface Director {
  readonly setup: Source;
  next(state: unknown): { action: unknown; source: Source } | undefined;
}

/** Runs the rules. `tape` fills as `source` is drawn from. A broken law is thrown as a Violation. */
export interface Referee {
  start(source: Source, tape: Tape): Ran;
  step(before: unknown, action: unknown, source: Source, tape: Tape): Ran;
}

export function plainReferee(rules: Rules): Referee {
  return {
    start: (source) => runSetup(rules, createDice(source)),
    step: (before, action, source) => runOnDraft(rules, before, action, createDice(source)),
  };
}

export function runTrial(rules: Rules, director: Director, referee: Referee): Trial {
  const setup: Taped[] = [];
  const steps: Script['steps'][number][] = [];
  const results: Ran[] = [];
  try {
    results.push(referee.start(taping(director.setup, setup), setup));
    for (let { state } = results[0]!; !rules.outcome(state); { state } = results.at(-1)!) {
      const move = director.next(state);
      if (!move) break;
      const tape: Taped[] = [];
      const action = frozenCopy(move.action);
      steps.push({ action, tape });
      results.push(referee.step(state, action, taping(move.source, tape), tape));
    }
    return { setup, steps, results };
  } catch (thrown) {
    if (thrown instanceof Violation) return { setup, steps, results, violation: thrown };
    throw thrown;
  }
}

/** Follows a script that may have been edited. A step whose action is no longer legal is passed over. */
export function follow(rules: Rules, script: Script): Director {
  let at = 0;
  const isLegal = (state: unknown, action: unknown): boolean =>
    rules.actions(state).some((listed) => equal(listed, action)) || rules.refusal(state, action) === undefined;
  return {
    setup: playTape(script.setup),
    next(state) {
      while (at < script.steps.length) {
        const { action, tape } = script.steps[at++]!;
        if (isLegal(state, action)) return { action, source: playTape(tape) };
      }
      return undefined;
    },
  };
}

/** One step on a tape, or with no `before`, the setup. It gives nothing if the action is refused or a rule throws. */
export function rerun(rules: Rules, before: unknown, action: unknown, tape: Tape): Ran | undefined {
  const dice = createDice(taping(playTape(tape), []));
  return attempt(() => {
    if (before === undefined) return runSetup(rules, dice);
    const isLegal = !rules.outcome(before) && rules.refusal(before, action) === undefined;
    return isLegal ? runOnDraft(rules, before, action, dice) : undefined;
  });
}

export function playthroughOf({ config }: Rules, { setup, steps }: Script): Playthrough {
  return {
    config,
    setup: valuesOf(setup),
    steps: steps.map(({ action, tape }) => ({ action: frozenCopy(action), draws: valuesOf(tape) })),
  };
}
