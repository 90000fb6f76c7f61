// The history of a match, as a persistent data structure. Adding a step takes constant time and leaves the old history
// as it was, so matches that branch from one position share their past.
//
// A history keeps every action, but keeps the state only for the latest step and for a checkpoint every 64 steps. Any
// other state is recomputed from the checkpoint before it, which assumes that the rules are deterministic. A step
// therefore costs about a hundred bytes, plus its share of a checkpoint.

import type { Position } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import { lacksScript } from '../game/script-rules.js';
import { advance, init, type Produce } from '../game/step.js';
import type { LabelledDraw } from '../random/call.js';
import type { Rng } from '../random/rng.js';

/** One step's action and draws, with the position after it. Step 0 is the setup, which has no seat and no action. */
export interface Frame extends Position {
  readonly step: number;
  readonly seat: number | null;
  readonly action: unknown;
  readonly draws: readonly LabelledDraw[];
  /** The state in which the action was played. */
  readonly before?: unknown;
}

/** A state that a match starts from in place of the setup. `played` is the number of steps known to have led there. */
export interface Origin {
  readonly state: unknown;
  readonly played: number;
}

/** The steps of a match so far. `checkpoint` is the latest checkpoint, and `actions` lists the actions since then. */
export interface History {
  readonly rules: Rules;
  readonly startRng: Rng;
  readonly origin: Origin | undefined;
  readonly latest: Frame;
  readonly checkpoint: Checkpoint;
  readonly actions: ActionList | null;
}

/** A frame that is kept in memory. `before` holds the previous checkpoint and the actions played after that one. */
interface Checkpoint {
  readonly frame: Frame;
  readonly before: { readonly checkpoint: Checkpoint; readonly actions: ActionList | null } | null;
}

/** A linked list of the actions since a checkpoint, latest first. Histories share its tail, so adding is O(1). */
interface ActionList {
  readonly seat: number;
  readonly action: unknown;
  readonly earlier: ActionList | null;
}

const CHECKPOINT_INTERVAL = 64;

/** The most steps that a log may hold. Automatic play stops once a match is longer, so that it cannot loop forever. */
export const MAX_STEPS = 5_000_000;

/** Starts a history at step 0, by running the game's setup or from an `origin` whose state is already validated. */
export function startHistory(rules: Rules, startRng: Rng, origin?: Origin): History {
  const draws: LabelledDraw[] = [];
  const { state, rng, events } =
    origin && !lacksScript(rules, origin.state)
      ? { state: origin.state, rng: startRng, events: Object.freeze([]) }
      : init(rules, startRng, draws, origin?.state);
  const latest = { step: 0, seat: null, action: null, draws, state, rng, events };
  return { rules, startRng, origin, latest, checkpoint: { frame: latest, before: null }, actions: null };
}

/**
 * Returns the history with one more step. The caller must have validated the action for `seat`, which defaults to the
 * lowest-numbered seat that must act.
 */
export function extend(
  history: History,
  action: unknown,
  seat = history.rules.actor(history.latest.state),
  produce?: Produce,
): History {
  const { rules, startRng, origin, checkpoint, actions } = history;
  const link = { seat, action, earlier: actions };
  const latest = nextFrame(rules, history.latest, link, produce);
  return latest.step % CHECKPOINT_INTERVAL === 0
    ? { rules, startRng, origin, latest, checkpoint: { frame: latest, before: { checkpoint, actions } }, actions: null }
    : { rules, startRng, origin, latest, checkpoint, actions: link };
}

/** Counts the steps since the game's setup, including those that were played before the match was saved and loaded. */
export function stepsPlayed({ origin, latest }: History): number {
  return (origin?.played ?? 0) + latest.step;
}

/** Returns the history without its latest step. The history must have at least one step after the setup. */
export function retract(history: History): History {
  const { checkpoint, actions } = history.actions
    ? { checkpoint: history.checkpoint, actions: history.actions.earlier }
    : history.checkpoint.before!;
  return { ...history, latest: frameAt(history, history.latest.step - 1), checkpoint, actions };
}

/** Returns the frame of a step, by replaying the actions since the checkpoint before that step. */
export function frameAt(history: History, step: number): Frame {
  return framesFrom(history, step).next().value!;
}

/** Yields the frame of each step from step `from` to the latest, recomputing those that were not kept. */
export function* framesFrom(history: History, from: number): Generator<Frame, undefined> {
  const { rules, latest } = history;
  const checkpoints: Pick<History, 'checkpoint' | 'actions'>[] = from < latest.step ? [history] : [];
  while (checkpoints.length > 0 && checkpoints.at(-1)!.checkpoint.frame.step > from)
    checkpoints.push(checkpoints.at(-1)!.checkpoint.before!);

  for (const { checkpoint, actions } of checkpoints.reverse()) {
    const pending: ActionList[] = [];
    for (let link = actions; link; link = link.earlier) pending.push(link);
    for (let frame = checkpoint.frame; frame.step < latest.step; frame = nextFrame(rules, frame, pending.pop()!)) {
      if (frame.step >= from) yield frame;
      if (pending.length === 0) break;
    }
  }
  if (from <= latest.step) yield latest;
}

/**
 * An object whose identity stands for one step. Every history that contains the step shares the same object, even after
 * an undo or a branch, so the object can be the key of a cache.
 */
export type StepLink = Checkpoint | ActionList;

/** Yields the `StepLink` of each step, from the latest step back to step 0. */
export function* linksBack(history: History): Generator<StepLink, undefined> {
  for (let part: Checkpoint['before'] = history; part; part = part.checkpoint.before) {
    for (let link = part.actions; link; link = link.earlier) yield link;
    yield part.checkpoint;
  }
}

/** Applies an action to the position in `previous`, and returns the frame of the new step. */
export function nextFrame(rules: Rules, previous: Frame, { seat, action }: ActionList, produce?: Produce): Frame {
  const draws: LabelledDraw[] = [];
  const { state, rng, events } = advance(rules, previous.state, action, previous.rng, draws, seat, produce);
  return { step: previous.step + 1, seat, action, draws, before: previous.state, state, rng, events };
}
