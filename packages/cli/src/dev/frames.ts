// Plays recorded moves under the rules that this thread has loaded. Unlike a step of a match, a move may force draws.
import { type Game, type Position, type Rng } from 'rollstep';
import {
  type Call,
  createDice,
  type Entry,
  holds,
  openRng,
  rulesOf,
  runOnDraft,
  runSetup,
  type StoredConfig,
  showCall,
  validateMove,
} from 'rollstep/internal';
import { startMatch } from 'rollstep/replay';
import { placeOfInvariant, problemAt, problemOf } from './problem.js';
import type { DrawValue, Problem, RowDraw } from './protocol.js';

/** Where a branch begins. Only a log brings a config of its own, or a state to start from. */
export interface Start {
  readonly rng: Rng;
  readonly stored?: StoredConfig;
  readonly from?: unknown;
}

/** What is recorded of a step. A branch's move 0 is the setup. */
export interface Move {
  /** The seat is `null` for the setup, and for the lowest actor in a log that names no seats. */
  readonly seat: number | null;
  readonly action: unknown;
  readonly forced: readonly (DrawValue | null)[];
  /** What the step gave when it was first played, against which later rules are compared. */
  entry?: Entry;
}

/** What a move gives under today's rules. */
export interface Frame extends Position {
  readonly step: number;
  readonly seat: number | null;
  readonly action: unknown;
  readonly draws: readonly (RowDraw & { readonly call: Call })[];
  /** Whether a forced draw differs from what the dice gave, so that the seed alone no longer leads here. */
  readonly overridesDice: boolean;
}

/** Plays a move after the frame `before`, or the setup if there is none. Throws if the move is refused. */
export function playMove(game: Game, start: Start, before: Frame | undefined, move: Move): Frame {
  const rules = rulesOf(game);
  const stream = openRng(before?.rng ?? start.rng);
  const draws: Frame['draws'][number][] = [];
  let overridesDice = false;
  const dice = createDice((call) => {
    // The dice are rolled even for a forced draw, so that the later draws stay as they would have been.
    const rolled = call.kind.roll(call, stream);
    const forced = move.forced[draws.length] ?? null;
    if (forced !== null && !call.kind.fits(call, forced))
      throw new RangeError(
        `Draw ${draws.length + 1} is ${showCall(call)}, which cannot give ${JSON.stringify(forced)}.`,
      );
    overridesDice ||= forced !== null && String(forced) !== String(rolled);
    draws.push({ call, label: call.label ?? showCall(call), value: forced ?? rolled, isForced: forced !== null });
    return forced ?? rolled;
  });

  if (!before) {
    // Starting a match is what checks a log's first state against the schema.
    if (start.from !== undefined) startMatch(game, start.rng, { from: start.from });
    const { state, events } = runSetup(rules, dice, start.from);
    return { step: 0, seat: null, action: null, state, events, rng: stream.save(), draws, overridesDice };
  }
  const seat = move.seat ?? game.actor(before.state);
  const admitted = validateMove(rules, before.state, move.action, seat);
  if (!admitted.ok) throw new Error(admitted.error.message);
  const action = admitted.value;
  const { state, events } = runOnDraft(rules, before.state, action, dice, seat);
  return { step: before.step + 1, seat, action, state, events, rng: stream.save(), draws, overridesDice };
}

/** Describes the first invariant that a frame's state breaks. */
export function brokenInvariant(game: Game, { state, step }: Frame): Problem | undefined {
  for (const [name, invariant] of Object.entries(rulesOf(game).invariants)) {
    try {
      if (!holds(name, invariant(state, game.config)))
        return problemAt(`Step ${step} breaks the invariant "${name}".`, placeOfInvariant(invariant));
    } catch (thrown) {
      const { message, place } = problemOf(thrown);
      return problemAt(`At step ${step}, the invariant "${name}" throws: ${message}`, place);
    }
  }
  return undefined;
}
