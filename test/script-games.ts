// What the tests of scripts share: a short way to define a script, and to play it one action at a time.
import * as z from 'zod';
import { createRng } from '../packages/core/src/index.js';
import { play, startMatch } from '../packages/core/src/replay.js';
import { defineScript } from '../packages/core/src/script/index.js';

/** A script for three seats that takes any fields and actions, unless `rules` says otherwise. */
export const scriptGame = (rules) =>
  defineScript({
    id: 'test',
    version: 1,
    seats: 3,
    state: z.looseObject({}),
    action: z.json(),
    setup: () => ({}),
    ...rules,
  });

export const SEATS = [0, 1, 2];
export const VIEWERS = [null, ...SEATS];

/** An outcome for three seats that is a draw. */
export const ended = (result = 'over') => ({ result, scores: [0, 0, 0] });

export const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** Plays each `[seat, action]` in turn, and throws if one is refused. */
export function playAll(match, ...moves) {
  return moves.reduce((before, [seat, action]) => {
    const played = play(before, action, { seat });
    if (!played.ok) throw new Error(played.error.message);
    return played.match;
  }, match);
}

/** Starts a match, and plays each `[seat, action]` in turn. */
export const matchAfter = (game, ...moves) => playAll(startMatch(game, createRng(1)), ...moves);
