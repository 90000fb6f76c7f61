import type { Position } from '../game/game.js';
import type { Rules } from '../game/rules.js';
import { advance, init } from '../game/step.js';
import type { LabelledDraw } from '../random/call.js';
import type { Rng } from '../random/rng.js';

/** All that is known of one step. Step 0 is the setup, which has no seat and no action. */
export interface Frame extends Position {
  readonly step: number;
  readonly seat: number | null;
  readonly action: unknown;
  readonly draws: readonly LabelledDraw[];
}

/** The state that a match starts from in place of the setup, and how many steps are known to have led to it. */
export interface Origin {
  readonly state: unknown;
  readonly played: number;
}

/**
 * The steps so far. Every action is kept, but only the latest frame and one in 64: the others are computed again on
 * demand, so that a step costs about a hundred bytes however large the state is.
 */
export interface History {
  readonly rules: Rules;
  readonly startRng: Rng;
  readonly origin: Origin | undefined;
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
  readonly seat: number;
  readonly action: unknown;
  readonly earlier: Actions | null;
}

const CHECKPOINT_INTERVAL = 64;

/** Step 0: the setup, or else an origin whose state has been admitted. */
export function startHistory(rules: Rules, startRng: Rng, origin?: Origin): History {
  const draws: LabelledDraw[] = [];
  const { state, rng, events } = origin
    ? { state: origin.state, rng: startRng, events: Object.freeze([]) }
    : init(rules, startRng, draws);
  const latest = { step: 0, seat: null, action: null, draws, state, rng, events };
  return { rules, startRng, origin, latest, checkpoint: { frame: latest, before: null }, actions: null };
}

/** The history with one more action, which has been admitted for that seat, by default the lowest actor. */
export function extend(history: History, action: unknown, seat = history.rules.actor(history.latest.state)): History {
  const { rules, startRng, origin, checkpoint, actions } = history;
  const link = { seat, action, earlier: actions };
  const latest = nextFrame(rules, history.latest, link);
  return latest.step % CHECKPOINT_INTERVAL === 0
    ? { rules, startRng, origin, latest, checkpoint: { frame: latest, before: { checkpoint, actions } }, actions: null }
    : { rules, startRng, origin, latest, checkpoint, actions: link };
}

/** The number of steps since the game's true start, which may lie before a save. */
export function stepsPlayed({ origin, latest }: History): number {
  return (origin?.played ?? 0) + latest.step;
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
    const pending: Actions[] = [];
    for (let link = actions; link; link = link.earlier) pending.push(link);
    for (let frame = checkpoint.frame; frame.step < latest.step; frame = nextFrame(rules, frame, pending.pop()!)) {
      if (frame.step >= from) yield frame;
      if (pending.length === 0) break;
    }
  }
  if (from <= latest.step) yield latest;
}

/** Stands for one step. Every history that has that step shares the link, through any undo or branch. */
export type StepLink = Checkpoint | Actions;

/** The link of each step, from the latest back to step 0. */
export function* linksBack(history: History): Generator<StepLink, undefined> {
  for (let part: Checkpoint['before'] = history; part; part = part.checkpoint.before) {
    for (let link = part.actions; link; link = link.earlier) yield link;
    yield part.checkpoint;
  }
}

/** The frame that an action leads to. */
export function nextFrame(rules: Rules, previous: Frame, { seat, action }: Actions): Frame {
  const draws: LabelledDraw[] = [];
  const { state, rng, events } = advance(rules, previous.state, action, previous.rng, draws, seat);
  return { step: previous.step + 1, seat, action, draws, state, rng, events };
}
