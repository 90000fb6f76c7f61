// Plays matches through their clients, and checks each move by what both seats are then shown.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { firstMove, hasLoser, type Table } from '../decks/rules.js';
import type { OpenMatch, Seat, Side } from './sides.js';

/** A server that shows nothing for this many milliseconds has failed. */
const PATIENCE = 20_000;

/** This many matches are opened at once, which keeps within a server's backlog of connections. */
const BATCH = 50;

/** Resolves to a seat's view, once the seat has been shown that step. */
function shown(seat: Seat, step: number): Promise<Table> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`A client was never shown step ${step}.`)), PATIENCE);
    let unsubscribe: (() => void) | undefined;
    const look = (): boolean => {
      const seen = seat.get();
      if (seen?.step !== step) return false;
      clearTimeout(timer);
      unsubscribe?.();
      resolve(seen.view);
      return true;
    };
    if (!look()) unsubscribe = seat.subscribe(look);
  });
}

/** Opens matches, and waits until every client has its first view. */
export async function openMatches(side: Side, url: string, count: number): Promise<OpenMatch[]> {
  const matches: OpenMatch[] = [];
  while (matches.length < count) {
    const length = Math.min(BATCH, count - matches.length);
    const batch = await Promise.all(Array.from({ length }, () => side.open(url)));
    await Promise.all(batch.flatMap(({ seats }) => seats.map((seat) => shown(seat, 0))));
    matches.push(...batch);
  }
  return matches;
}

/** The number of moves that have been played in a match. */
export const stepOf = ({ seats }: OpenMatch): number => seats[0]!.get()!.step;

/** Whether a match has been played to its end. */
export const isOver = ({ seats }: OpenMatch): boolean => hasLoser(seats[0]!.get()!.view);

/** Plays the first legal move, and resolves once both seats have been shown it. */
async function playMove({ seats }: OpenMatch): Promise<void> {
  const { step, view } = seats[0]!.get()!;
  const mover = seats[view.seat]!;
  const move = firstMove(mover.get()!.view);
  mover.play(move);
  const views = await Promise.all(seats.map((seat) => shown(seat, step + 1)));
  for (const [seat, after] of views.entries()) {
    const [was, is] = [view.players[view.seat]!, after.players[view.seat]!];
    if (move.type === 'play') assert.equal(is.played.length, was.played.length + 1);
    else if (move.type === 'buy') assert.equal(is.discards.length, was.discards.length + 1);
    else assert.equal(after.seat, 1 - view.seat);
    const secrets = [after.supply, after.players[1 - seat]!.hand, ...after.players.map(({ deck }) => deck)];
    assert.equal(secrets.flat().length, 0, 'A seat was shown a hidden card.');
  }
}

/** Plays up to so many moves in every match at once, each as soon as the last is shown. Returns how many were played. */
export async function playFlatOut(matches: readonly OpenMatch[], movesEach: number): Promise<number> {
  let moves = 0;
  await Promise.all(
    matches.map(async (match) => {
      for (let left = movesEach; left > 0 && !isOver(match); left--, moves++) await playMove(match);
    }),
  );
  return moves;
}

/**
 * Plays one move in every match, at a random moment, in each of some rounds. Returns the milliseconds that each move took
 * to be shown to both seats. They count from when the move was due, so a stall cannot hide by holding later moves back.
 */
export async function playPaced(
  matches: readonly OpenMatch[],
  rounds: number,
  roundSeconds: number,
): Promise<number[]> {
  const start = performance.now();
  const delays: number[] = [];
  await Promise.all(
    matches.map(async (match) => {
      const phase = Math.random();
      for (let round = 0; round < rounds && !isOver(match); round++) {
        const due = start + (round + phase) * roundSeconds * 1000;
        await sleep(Math.max(0, due - performance.now()));
        // A timer may go off a little early.
        const since = Math.min(due, performance.now());
        await playMove(match);
        delays.push(performance.now() - since);
      }
    }),
  );
  return delays;
}
