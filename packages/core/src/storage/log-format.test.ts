import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { auction, botsPlay, played } from '../../../../test/auction.js';
import { code } from '../../../../test/errors.js';
import { toy } from '../../../../test/known-games.js';
import { variant } from '../../../../test/variant.js';
import { dragon } from '../games/dragon/index.js';
import { createRng } from '../index.js';
import { replay, replayActions, startMatch, timeline, verify, writeLog } from '../replay.js';

const golden = (name) => readFileSync(new URL(`../../../../test/golden/${name}.jsonl`, import.meta.url), 'utf8');
const rng = createRng(1);
const edited = (log, edit) => {
  const lines = log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  edit(lines);
  return lines.map((line) => JSON.stringify(line)).join('\n');
};
const downgrade = (lines) => {
  lines[0].format = 1;
  for (const line of lines) delete line.seat;
};

describe.each(['full', 'compact'])('a %s log of format 2', (form) => {
  const compact = form === 'compact';

  // These files must replay in every later release.
  it.each([
    ['auction', 6, 'resigned'],
    ['dragon-resumed', 8, 'won'],
  ])('in test/golden, %s, replays to its end', (name, length, result) => {
    const text = golden(`${name}-${form}`);
    const { ok, match } = replay([auction, dragon], text);
    expect([ok, match.length, match.game.outcome(match.state).result]).toEqual([true, length, result]);
    expect(writeLog(match, { compact })).toBe(text);
  });

  it('keeps every seat across checkpoints, and when it is appended to', () => {
    const start = startMatch(auction.configure({ lots: 50 }), rng);
    const part = botsPlay(start, 70);
    const whole = botsPlay(part);
    const { match } = replay(auction, writeLog(part, { compact }) + writeLog(whole, { compact, after: 70 }));
    const seats = Array.from({ length: 150 }, (_, index) => 2 - (index % 3));
    expect(Array.from(timeline(match, 1), ({ seat }) => seat)).toEqual(seats);
  });

  describe('is not verified', () => {
    const log = writeLog(botsPlay(startMatch(auction, rng)), { compact });
    const from = { ...auction.init(rng).state, gains: [99, 0, 0] };
    const ahead = writeLog(botsPlay(startMatch(auction, rng, { from })), { compact });

    it('from any state but the one that was dealt', () => {
      expect(verify(auction, log, { rng }).ok).toBe(true);
      expect(verify(auction, ahead, { rng, from }).outcome.scores).toEqual([1, 0, 0]);
      expect(verify(auction, ahead, { rng }).error).toEqual(code('diverged', /a state of its own/));
      expect(verify(auction, log, { rng, from }).error).toEqual(code('diverged', /from the setup/));
      const other = { ...from, gains: [0, 0, 0] };
      expect(verify(auction, ahead, { rng, from: other }).error).toEqual(code('diverged', /gains\[0\] is 99/));
      const hidden = edited(ahead, ([header]) => delete header.from && delete header.played);
      expect(verify(auction, hidden, { rng }).error).toMatchObject({ code: 'diverged', step: 0 });
      expect(verify(auction, edited(ahead, downgrade), { rng, from }).error.code).toBe('invalid-log');
    });

    it.each([
      [2, 'diverged'],
      [3, 'diverged'],
      [-1, 'diverged'],
      [0.5, 'diverged'],
      ['1', 'invalid-log'],
      [null, 'invalid-log'],
      [undefined, 'invalid-log'],
    ])('if a step names the seat %j, which cannot act', (seat, expected) => {
      const forged = edited(log, (lines) => (lines[2].seat = seat));
      expect(verify(auction, forged, { rng }).error).toEqual(code(expected, /seat/));
    });

    it('as format 1, which replay still takes from before a game named seats', () => {
      const old = edited(writeLog(played([[0, 'resign']]), { compact }), downgrade);
      expect(verify(auction, old, { rng }).error).toEqual(code('invalid-log', /format 1/));
      expect(replay(auction, old).match.state.resigned).toBe(0);
    });

    it.each([{ from: null }, { from: { ...from, gains: [-1, 0, 0] } }, { from: undefined }, { played: 1.5 }])(
      'or replayed with the header %j',
      (change) => {
        const forged = edited(ahead, ([header]) => Object.assign(header, change));
        expect(replay(auction, forged).error).toEqual(code('invalid-log', /"from"|"played"/));
        expect(verify(auction, forged, { rng, from }).ok).toBe(false);
      },
    );
  });
});

describe('replayActions', () => {
  it('takes steps that name their seats among those that do not', () => {
    const items = [{ seat: 2, action: { bid: 3 } }, { bid: 1 }, { seat: 2, action: 'resign' }];
    for (const list of [JSON.stringify(items), items.map((item) => JSON.stringify(item)).join('\n')])
      expect(replayActions(auction, list, { rng }).match.state).toMatchObject({ bids: [1, null, 3], resigned: 2 });
    const twice = JSON.stringify([items[0], items[0]]);
    expect(replayActions(auction, twice, { rng }).error).toEqual(code('diverged', /^step 2.*not of seat 2/));
  });

  it('leaves alone an action that has the same two keys', () => {
    const action = { seat: 4, action: 'poke' };
    const rules = { actions: () => [action], apply() {}, outcome: () => null };
    const game = variant(toy({}, rules), () => ({ action: z.object({ seat: z.int(), action: z.string() }) }));
    const { match } = replayActions(game, JSON.stringify([action, { seat: 0, action }]), { rng });
    expect(Array.from(timeline(match, 1), (moment) => moment.action)).toEqual([action, action]);
  });
});
