// One branch of the session, as a worker thread plays it under the rules that it has loaded.
import { createRng, type Game, type Policy } from 'rollstep';
import {
  type Call,
  compactEntry,
  createNarrator,
  divergence,
  type Entry,
  fullEntry,
  hasMoreValues,
  jsonOrText,
  type Narrator,
  restoreConfig,
  rulesOf,
  showCall,
} from 'rollstep/internal';
import { choose, type Match, play, startMatch, writeLog } from 'rollstep/replay';
import type { GameModule } from '../input/game-module.js';
import { canSearch, loadPolicy } from '../input/policy.js';
import { brokenInvariant, type Frame, type Move, playMove, type Start } from './frames.js';
import { problemAt, problemOf } from './problem.js';
import type { Choice, OfferedDraw, Position, Problem, Row, Snapshot } from './protocol.js';

/** How a branch fares under today's rules. */
export interface Standing extends Pick<Snapshot, 'game' | 'zones' | 'bots' | 'playable' | 'difference' | 'problem'> {
  /** The entries of the moves that had none. */
  readonly entries: readonly [step: number, entry: Entry][];
}

/** A state with more values than this is recorded as a hash, so that a long game of large states fits in memory. */
const MAX_RECORDED_VALUES = 1000;
const MAX_OPTIONS = 200;
/** The bots hand over their moves this often, so that the page can follow them. */
const BATCH_MS = 200;

export const configuredFor = ({ game }: GameModule, { stored }: Start): Game =>
  stored ? restoreConfig(game, stored) : game;

export class Line {
  private readonly module: GameModule;
  private readonly start: Start;
  private readonly game: Game;
  private readonly narrator: Narrator;
  /** Is told of each step before it is played, which shows that the thread is not stuck. */
  private readonly onStep: (step: number) => void;
  private moves: Move[] = [];
  private readonly frames: (Frame & {
    difference?: string | undefined;
    broken?: Problem | undefined;
    match?: Match;
  })[] = [];
  private readonly policies = new Map<string, Policy>();

  constructor(module: GameModule, start: Start, onStep: (step: number) => void) {
    this.module = module;
    this.start = start;
    this.onStep = onStep;
    this.game = configuredFor(module, start);
    this.narrator = createNarrator(this.game, module.text);
  }

  /** Keeps the first `keep` moves, adds others after them, and plays as many as will play. */
  follow(keep: number, added: readonly Move[]): Standing {
    const { game, frames, module } = this;
    const rules = rulesOf(game);
    this.moves = this.moves.slice(0, keep).concat(added);
    frames.splice(keep);
    const entries: [number, Entry][] = [];
    let fault: Problem | undefined;
    for (const move of this.moves.slice(frames.length)) {
      const step = frames.length;
      this.onStep(step);
      try {
        const frame = playMove(game, this.start, frames.at(-1), move);
        const { entry } = move;
        if (!entry)
          entries.push([
            step,
            (hasMoreValues(frame.state, MAX_RECORDED_VALUES) ? compactEntry : fullEntry)(rules, frame),
          ]);
        const how = entry && divergence(rules, entry, frame);
        const difference = how && 'hash' in entry ? 'the state, the draws or the outcome differ' : how;
        frames.push({ ...frame, difference, broken: brokenInvariant(game, frame) });
      } catch (thrown) {
        const { message, place } = problemOf(thrown);
        fault = problemAt(`Step ${step} does not play. ${message}`, place);
        break;
      }
    }
    const differing = frames.find(({ difference }) => difference);
    const lost = this.moves[frames.length]?.entry ? { step: frames.length, message: 'it no longer plays' } : null;
    return {
      game: { id: game.id, seats: game.seats, hidden: game.hidden, config: game.config },
      zones: rules.script?.zones.map(({ name }) => name) ?? [],
      bots: [...new Set(['random', ...(canSearch(module) ? ['search'] : []), ...Object.keys(module.policies)])],
      playable: frames.length - 1,
      difference: differing ? { step: differing.step, message: differing.difference! } : lost,
      problem: fault ?? frames.find(({ broken }) => broken)?.broken ?? null,
      entries,
    };
  }

  /** Tries a move as step number `step`, and returns it as it should be recorded. Throws if it does not play. */
  attempt(step: number, move: Move): Move {
    const { seat, action, draws } = playMove(this.game, this.start, this.frames[step - 1], move);
    return { seat, action, forced: move.forced.slice(0, draws.length) };
  }

  /** Reads the action that a line of text stands for, after step number `step`. */
  read(step: number, seat: number, text: string): unknown {
    const typed = text.trim();
    const { actions, anytime } = this.actorAt(this.frames[step]!.state, seat);
    const named = [...actions, ...anytime].find(({ name }) => name === typed);
    if (named) return named.action;
    const value = jsonOrText(typed);
    if (typeof value === 'object' || this.game.parseAction(value).ok) return value;
    const reading = this.module.text.read?.(typed);
    if (reading?.kind === 'mistake') throw new Error(reading.message);
    if (reading?.kind !== 'play') return value;
    if (reading.actions.length === 1) return reading.actions[0];
    throw new Error(`That stands for ${reading.actions.length} actions. Type one at a time.`);
  }

  position(step: number): Position {
    const { game, narrator } = this;
    const { state, draws } = this.frames[step]!;
    const before = this.frames[Math.max(0, step - 1)]!.state;
    const seats = Array.from({ length: game.seats }, (_, seat) => seat);
    const outcome = game.outcome(state);
    return {
      step,
      state,
      before,
      views: [...seats, null].map((seat) => {
        const value = game.view(state, seat);
        const text = [...(this.module.text.scene ? narrator.scene(value) : []), ...narrator.status(value)];
        return { seat, value, before: game.view(before, seat), text };
      }),
      actors: seats
        .map((seat) => this.actorAt(state, seat))
        .filter(({ actions, anytime }) => actions.length + anytime.length > 0),
      draws: draws.map(({ call, ...draw }) => ({ ...draw, call: showCall(call), options: optionsOf(call) })),
      outcome: outcome && {
        ...outcome,
        words: narrator.outcome(outcome, game.view(state, game.seats === 1 ? 0 : null)),
      },
    };
  }

  private actorAt(state: unknown, seat: number): Position['actors'][number] {
    const named = (action: unknown): Choice => ({ action, name: this.narrator.action(action) });
    return {
      seat,
      actions: this.game.actionsOf(state, seat).map(named),
      anytime: this.game.anytime(state, seat).map(named),
    };
  }

  /** Describes those of the steps that play. */
  rows(from: number, count: number): Row[] {
    return this.frames.slice(from, from + count).map(({ step, seat, action, draws, events }) => ({
      step,
      seat,
      action,
      name: step === 0 ? 'Setup' : this.narrator.action(action),
      draws: draws.map(({ label, value, isForced }) => ({ label, value, isForced })),
      events: this.narrator.events(events).filter(Boolean),
      plays: true,
    }));
  }

  /**
   * Lets bots choose up to `most` moves after the last step. The list ends at a broken invariant, and is empty if no bot
   * may act. `forced` applies to the first move.
   */
  async botMoves(bots: readonly (string | null)[], most: number, forced: Move['forced']): Promise<Move[]> {
    const { game, frames, policies } = this;
    const moves: Move[] = [];
    const deadline = performance.now() + BATCH_MS;
    const length = frames.length;
    try {
      do {
        const last = frames.at(-1)!;
        const seat = game.actors(last.state).find((actor) => bots[actor]);
        if (seat === undefined) break;
        const name = bots[seat]!;
        if (!policies.has(name)) policies.set(name, (await loadPolicy(this.module, name, {}))(game));
        const action = choose(this.lastMatch(), policies.get(name)!, createRng(JSON.stringify(this.start.rng)), {
          seat,
        });
        const move = { seat, action, forced: moves.length === 0 ? forced : [] };
        // The move is handed over even if it throws, so that the timeline keeps the step that shows the fault.
        moves.push(move);
        frames.push(playMove(game, this.start, last, move));
      } while (moves.length < most && performance.now() < deadline && !brokenInvariant(game, frames.at(-1)!));
    } catch (thrown) {
      if (moves.length === 0) throw thrown;
    } finally {
      frames.splice(length);
    }
    return moves;
  }

  log(): string {
    const forced = this.frames.find(({ overridesDice }) => overridesDice);
    if (!forced) return writeLog(this.lastMatch());
    throw new Error(
      `This branch cannot be saved, because step ${forced.step} has a chosen draw. A log replays its draws from the seed.`,
    );
  }

  /** Returns the match at the last frame. A match cannot hold a forced draw, so it begins after the latest of those. */
  private lastMatch(): Match {
    const { game, frames, start } = this;
    const known = frames.findLastIndex(({ match, overridesDice }) => match ?? overridesDice);
    for (const frame of frames.slice(Math.max(0, known))) {
      this.onStep(-1);
      if (frame.overridesDice) frame.match ??= startMatch(game, frame.rng, { from: frame.state });
      else if (frame.step === 0) frame.match ??= startMatch(game, start.rng, { from: start.from });
      else frame.match ??= play(frames[frame.step - 1]!.match!, frame.action, { seat: frame.seat! }).match;
    }
    return frames.at(-1)!.match!;
  }
}

function optionsOf(call: Call): OfferedDraw['options'] {
  const { kind } = call;
  const length = kind.count(call);
  if (length > MAX_OPTIONS) return null;
  return Array.from({ length }, (_, at) => ({
    value: kind.branch(call, at),
    chance: kind.chance?.(call, at) ?? 1 / length,
  }));
}
