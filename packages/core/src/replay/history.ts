import type { Position } from '../engine/game.js';
import type { Rules } from '../engine/rules.js';
import { advance, init } from '../engine/step.js';
import type { LabelledDraw } from '../random/call.js';
import type { Rng } from '../random/rng.js';

/** All that is known of one step. Step 0 is the setup, which has no seat and no action. */
export interface Frame extends Position {
  readonly step: number;
  readonly seat: number | null;
  readonly action: unknown;
  readonly draws: readonly LabelledDraw[];
}

/**
 * The steps so far. Every action is kept, but only the latest frame and one in 64: the others are computed again on
 * demand, so that a step costs about a hundred bytes however large the state is.
 */
export interface History {
  readonly rules: Rules;
  readonly startRng: Rng;
  readonly latest: Frame;
  readonly checkpoint: Checkpoint;
  readonly actions: Actions | null;
}

/** A kept frame, and the checkpoint before it with the actions that followed that one. */
interface Checkpoint {
  readonly frame: Frame;
  readonly before: { readonly checkpoint: Checkpoint; readonly actions: Actions | null } | null;
}

/** The actions since a checkpoint, latest first. A shared list, so that adding one is O(1). */
interface Actions {
  readonly action: unknown;
  readonly earlier: Actions | null;
}

const CHECKPOINT_INTERVAL = 64;

/** Runs the setup, which is step 0. */
export function startHistory(rules: Rules, startRng: Rng): History {
  const draws: LabelledDraw[] = [];
  const { state, rng, events } = init(rules, startRng, draws);
  const latest = { step: 0, seat: null, action: null, draws, state, rng, events };
  return { rules, startRng, latest, checkpoint: { frame: latest, before: null }, actions: null };
}

/** The history with one more action, which has been admitted. */
export function extend({ rules, startRng, latest: previous, checkpoint, actions }: History, action: unknown): History {
  const latest = nextFrame(rules, previous, action);
  return latest.step % CHECKPOINT_INTERVAL === 0
    ? { rules, startRng, latest, checkpoint: { frame: latest, before: { checkpoint, actions } }, actions: null }
    : { rules, startRng, latest, checkpoint, actions: { action, earlier: actions } };
}

/** The history without its latest step. */
export function retract(history: History): History {
  const { checkpoint, actions } = history.actions
    ? { checkpoint: history.checkpoint, actions: history.actions.earlier }
    : history.checkpoint.before!;
  return { ...history, latest: frameAt(history, history.latest.step - 1), checkpoint, actions };
}

/** A step's frame, played again from the checkpoint before it. */
export function frameAt(history: History, step: number): Frame {
  return framesFrom(history, step).next().value!;
}

/** The frames from a step to the latest. */
export function* framesFrom(history: History, from: number): Generator<Frame, undefined> {
  const { rules, latest } = history;
  const checkpoints: Pick<History, 'checkpoint' | 'actions'>[] = from < latest.step ? [history] : [];
  while (checkpoints.length > 0 && checkpoints.at(-1)!.checkpoint.frame.step > from)
    checkpoints.push(checkpoints.at(-1)!.checkpoint.before!);

  for (const { checkpoint, actions } of checkpoints.reverse()) {
    const pending: unknown[] = [];
    for (let link = actions; link; link = link.earlier) pending.push(link.action);
    for (let frame = checkpoint.frame; frame.step < latest.step; frame = nextFrame(rules, frame, pending.pop())) {
      if (frame.step >= from) yield frame;
      if (pending.length === 0) break;
    }
  }
  if (from <= latest.step) yield latest;
}

function nextFrame(rules: Rules, previous: Frame, action: unknown): Frame {
  const draws: LabelledDraw[] = [];
  const { state, rng, events } = advance(rules, previous.state, action, previous.rng, draws);
  return { step: previous.step + 1, seat: rules.actor(previous.state), action, draws, state, rng, events };
}
