import { describe, expect, it } from 'vitest';
import { playOut } from '../../../../test/play-out.js';
import { variant } from '../../../../test/variant.js';
import { dragon } from '../games/dragon/index.js';
import { createRng } from '../index.js';
import { play, startMatch, stateAt, timeline, undo, writeLog } from '../replay.js';

const heal = { type: 'heal' };
const start = startMatch(dragon, createRng(1));

// Long enough to cross several of the frames that a match keeps.
const matches = [start];
const positions = [dragon.init(createRng(1))];
for (let step = 0; step < 200; step++) {
  matches.push(play(matches[step], heal).match);
  positions.push(dragon.step(positions[step].state, heal, positions[step].rng));
}
const long = matches[200];

describe('a match', () => {
  it('follows step, and gives back every earlier state', () => {
    expect(long).toMatchObject({
      length: 200,
      state: positions[200].state,
      rng: positions[200].rng,
      events: positions[200].events,
    });
    expect(positions.map((_, step) => stateAt(long, step))).toEqual(positions.map(({ state }) => state));
    for (const step of [-1, 201, 0.5]) expect(() => stateAt(long, step)).toThrow(/from 0 to 200/);
  });

  it('can be played on from any point, without changing what was played before', () => {
    const before = writeLog(long);
    expect(play(matches[63], { type: 'wait' }).match.length).toBe(64);
    expect(writeLog(long)).toBe(before);
  });

  it('hands back the very match on a refusal', () => {
    expect(play(start, { type: 'fly' }).match).toBe(start);
    expect(play(start, heal, { seat: 1 })).toMatchObject({ ok: false, error: { code: 'not-your-turn' } });
    expect(play(start, heal, { seat: 0 }).ok).toBe(true);
    expect(play(playOut(dragon, 2), heal, { seat: 1 }).error.code).toBe('game-over');
  });

  it('tells each step with its draws and changes', () => {
    const [moment] = timeline(long, 64);
    expect(moment).toMatchObject({ step: 64, seat: 0, action: heal, events: positions[64].events });
    expect(moment.draws[0].label).toBe('heal');
    expect(moment.changes).toEqual([
      { path: 'player.health', before: positions[63].state.player.health, after: positions[64].state.player.health },
    ]);
    expect(Array.from(timeline(long), ({ step }) => step)).toEqual(positions.map((_, step) => step));
  });

  it.each([false, true])('writes by appending the log that it writes whole (compact: %s)', (compact) => {
    const appended = matches.map((match, step) => writeLog(match, { compact, after: step ? step - 1 : undefined }));
    expect(appended.join('')).toBe(writeLog(long, { compact }));
    expect(writeLog(matches[70], { compact }) + writeLog(long, { compact, after: 70 })).toBe(
      writeLog(long, { compact }),
    );
    expect(writeLog(long, { after: 200 })).toBe('');
  });
});

describe('undo', () => {
  const diceless = variant(dragon, () => ({ apply: (state) => void state.player.health++ }));
  const once = (game) => play(startMatch(game, createRng(1)), heal).match;

  it('takes back a step that drew nothing', () => {
    expect(undo(once(diceless))).toMatchObject({ ok: true, match: { length: 0, state: start.state } });
    expect(undo(start).error.code).toBe('nothing-to-undo');
  });

  it('refuses a step that drew dice, and any step of a hidden game', () => {
    const hidden = variant(diceless, () => ({ hidden: { view: () => null, viewEvent: () => null } }));
    for (const game of [dragon, hidden])
      expect(undo(once(game))).toMatchObject({ ok: false, error: { code: 'would-preview' } });
  });

  it('when forced, never re-rolls, and drops the step from the log', () => {
    let match = long;
    for (let step = 199; step >= 0; step--) {
      match = undo(match, { force: true }).match;
      expect(play(match, heal).match.state).toEqual(positions[step + 1].state);
      expect(writeLog(match, { compact: true })).toBe(writeLog(matches[step], { compact: true }));
    }
  });
});
