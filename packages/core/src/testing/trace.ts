// Plays one game for a test and records its trace. A `MoveSource` chooses the moves and draws, either at random or from
// an earlier recording, and a `Stepper` runs the rules on them, with or without checking the laws.

import type { Playthrough, SeenMoment } from '../game/game.js';
import { type Rules, viewStep } from '../game/rules.js';
import { runOnDraft, runSetup, type StateAndEvents } from '../game/step.js';
import { equal } from '../json/compare.js';
import { copy, frozenCopy } from '../json/copy.js';
import { isRecord } from '../json/tree.js';
import type { Source } from '../random/call.js';
import { createDice } from '../random/dice.js';
import { rememberingItems } from './drawn-items.js';
import { type RecordedDraw, type Recording, recordDraws, replayDraws, valuesOf } from './recording.js';
import { attempt, Violation } from './violation.js';

/**
 * A game's moves and draws, from which it can be replayed. Each step has its own recording of draws, so that deleting a
 * step shifts no later roll.
 */
export interface TestCase {
  readonly setup: Recording;
  readonly steps: readonly (Move & { readonly recording: Recording })[];
}

/** A test case as it was really played, with its results, up to the first broken law. */
export interface Trace extends TestCase {
  /** The state and events after the setup, and then after each step. */
  readonly results: readonly StateAndEvents[];
  readonly violation?: Violation;
}

/** One step that was played, with its draws and its result. For the setup, `before` and `action` are `undefined`. */
export interface Played extends Move {
  readonly before: unknown;
  readonly recording: Recording;
  readonly ran: StateAndEvents;
}

/** Chooses the moves and the draws of a game. `next` returns `undefined` to stop the game early. */
export interface MoveSource {
  readonly setup: Source;
  next(state: unknown, sofar: Trace): (Move & { readonly source: Source }) | undefined;
}

/**
 * Runs the setup or one step with draws from `source`, which appends them to `recording` as they are made. A stepper
 * that checks the laws throws a Violation when one is broken.
 */
export interface Stepper {
  start(source: Source, recording: Recording): StateAndEvents;
  step(before: unknown, move: Move, source: Source, recording: Recording): StateAndEvents;
}

/** A stepper that only runs the rules, and checks no law. */
export function uncheckedStepper(rules: Rules): Stepper {
  return {
    start: (source) => runSetup(rules, createDice(source)),
    step: (before, { seat, action }, source) => runOnDraft(rules, before, action, createDice(source), seat),
  };
}

/** Plays a game until it ends, the move source stops or a law is broken. A Violation is returned in the trace. */
export function traceGame(rules: Rules, moveSource: MoveSource, stepper: Stepper): Trace {
  const setup: RecordedDraw[] = [];
  const steps: TestCase['steps'][number][] = [];
  const results: StateAndEvents[] = [];
  try {
    results.push(stepper.start(recordDraws(moveSource.setup, setup), setup));
    for (let { state } = results[0]!; !rules.outcome(state); { state } = results.at(-1)!) {
      const next = moveSource.next(state, { setup, steps, results });
      if (!next) break;
      const recording: RecordedDraw[] = [];
      const move = { seat: next.seat, action: frozenCopy(next.action) };
      steps.push({ seat: move.seat, action: move.action, recording });
      results.push(stepper.step(state, move, recordDraws(next.source, recording), recording));
    }
    return { setup, steps, results };
  } catch (thrown) {
    if (thrown instanceof Violation) return { setup, steps, results, violation: thrown };
    throw thrown;
  }
}

/**
 * Replays a test case that shrinking may have edited. A step that its seat can no longer play goes to another seat that
 * may act, or is skipped if there is none.
 */
export function replayTestCase(rules: Rules, testCase: TestCase): MoveSource {
  let at = 0;
  const isListed = (state: unknown, { seat, action }: Move): boolean =>
    seat === undefined && rules.actions(state).some((listed) => equal(listed, action));
  return {
    setup: replayDraws(testCase.setup),
    next(state) {
      while (at < testCase.steps.length) {
        const { seat, action, recording } = testCase.steps[at++]!;
        const move = [seat, ...(rules.namesSeats ? rules.actors(state) : [])]
          .map((by) => ({ seat: by, action }))
          .find((one) => isListed(state, one) || isLegal(rules, state, one));
        if (move) return { ...move, source: replayDraws(recording) };
      }
      return undefined;
    },
  };
}

/**
 * Runs one step with recorded draws, or the setup if `before` is `undefined`. Returns `undefined` if the action is
 * refused or a rule throws. `noted`, if given, receives the draws that were made, for `describeDraw`.
 */
export function rerun(
  rules: Rules,
  before: unknown,
  move: Move,
  recording: Recording,
  noted?: RecordedDraw[],
): StateAndEvents | undefined {
  const plain = createDice(recordDraws(replayDraws(recording), noted ?? []));
  const dice = noted ? rememberingItems(plain, noted) : plain;
  return attempt(() => {
    if (before === undefined) return runSetup(rules, dice);
    if (rules.outcome(before) || !isLegal(rules, before, move)) return undefined;
    // A plain copy is several times as fast as an immer draft, and laws/copies.ts checks that both give the same
    // result.
    const [state, events]: [unknown, unknown[]] = [copy(before), []];
    const emit = (event: unknown): undefined => void events.push(frozenCopy(event));
    rules.apply(state, copy(move.action), dice, move.seat ?? rules.actor(before), emit);
    return { state, events };
  });
}

/** The history of a trace as one seat saw it, which is what that seat's policy may read. */
export function historyOf(rules: Rules, { steps, results }: Trace, viewer: number): SeenMoment[] {
  return results.map((ran, step) => {
    const move = steps[step - 1];
    const seat = move ? (move.seat ?? rules.actor(results[step - 1]!.state)) : null;
    return viewStep(rules, { step, seat, action: move?.action, before: results[step - 1]?.state, ...ran }, viewer);
  });
}

/** Converts a test case to the public Playthrough, which keeps only the values of the draws. */
export function playthroughOf({ config }: Rules, { setup, steps }: TestCase): Playthrough {
  return {
    config,
    setup: valuesOf(setup),
    steps: steps.map(({ seat, action, recording }) => ({
      ...seatField(seat),
      action: frozenCopy(action),
      draws: valuesOf(recording),
    })),
  };
}

/**
 * An action and the seat that plays it. `seat` is set only in a game with `actors` or `anytime`; otherwise the actor
 * plays.
 */
export interface Move {
  readonly seat?: number | undefined;
  readonly action: unknown;
}

/** The kind under which an action or event is counted: its `type` if it has one, or else the value itself as text. */
export function kindOf(value: unknown): string {
  const kind = isRecord(value) && 'type' in value ? value.type : value;
  return typeof kind === 'string' ? kind : JSON.stringify(kind);
}

/**
 * Returns `{ seat }`, or `{}` if there is no seat, so that spreading the result never adds a key set to `undefined`.
 */
export function seatField(seat: number | undefined): { seat?: number } {
  return seat === undefined ? {} : { seat };
}

/** Lists the `anytime` actions of every seat, indexed by seat. */
export function anytimeOf(rules: Rules, state: unknown): (readonly unknown[])[] {
  return Array.from({ length: rules.seats }, (_, seat) => frozenCopy(rules.anytime(state, seat)));
}

/** Whether the move is one of its seat's `anytime` actions. */
export function isAnytime(rules: Rules, state: unknown, { seat, action }: Move): boolean {
  return seat !== undefined && rules.anytime(state, seat).some((listed) => equal(listed, action));
}

/** Whether an unfinished state accepts a move whose action fits the schema. */
function isLegal(rules: Rules, state: unknown, move: Move): boolean {
  const { seat, action } = move;
  if (isAnytime(rules, state, move)) return true;
  if (seat !== undefined && !rules.actors(state).includes(seat)) return false;
  return rules.refusal(state, action, seat) === undefined;
}
