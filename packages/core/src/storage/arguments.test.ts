import { expect, it } from 'vitest';
import { auction } from '../../../../test/auction.js';
import { code } from '../../../../test/errors.js';
import { simulate, solve } from '../analysis/index.js';
import { dragon, text } from '../games/dragon/index.js';
import { createRng } from '../index.js';
import {
  choose,
  play,
  replay,
  replayActions,
  startMatch,
  stateAt,
  timeline,
  undo,
  verify,
  writeLog,
} from '../replay.js';
import { scriptedStep } from '../testing/index.js';

const rng = createRng(1);
const heal = { type: 'heal' };
const start = startMatch(dragon, rng);
const { match } = play(start, heal);
const log = writeLog(match);

it.each([
  [() => play(match, heal, { sit: 1 }), /Did you mean seat/],
  [() => play(match, heal, { seat: '0' }), /seat must be a number/],
  [() => play(match, heal, 1), /must be an object/],
  [() => undo(match, { force: 'false' }), /force must be true or false/],
  [() => undo(match, { forse: true }), /Did you mean force/],
  [() => writeLog(match, { compact: 'no' }), /compact must be/],
  [() => writeLog(match, { afer: 0 }), /Did you mean after/],
  [() => replay(dragon, log, { anyversion: true }), /Did you mean anyVersion/],
  [() => replay(dragon, log, { anyVersion: 'no' }), /anyVersion must be/],
  [() => verify(dragon, log, { rgn: rng }), /Did you mean rng/],
  [() => replayActions(dragon, 'a', { rng, txt: text }), /Did you mean text/],
  [() => replayActions(dragon, 'a', { rng, text: 'a' }), /text must be/],
])('refuses a bad option: %#', (call, message) => expect(call).toThrow(code('invalid-argument', message)));

it('asks for the Rng, and for text in place of bytes', () => {
  expect(() => verify(dragon, log)).toThrow(code('invalid-rng'));
  expect(() => replayActions(dragon, '[]', { rng: 0 })).toThrow(code('invalid-rng'));
  expect(replay(dragon, Buffer.from(log)).error).toMatchObject({ message: expect.stringContaining('decodeText') });
});

it('takes shared options, and the index that map and reduce pass', () => {
  const shared = { seat: undefined, force: true, compact: false, rng, colour: 'red' };
  expect(undo(play(match, heal, shared).match, shared).match).toEqual(match);
  expect(play(match, heal, { seat: null }).error.code).toBe('not-your-turn');
  expect([match, match].map(writeLog)).toEqual([log, log]);
  expect([heal].reduce(play, start).match).toEqual(match);
});

it.each([
  ['state', start.state],
  ['rng', start.rng],
  ['length', 0],
  ['game', dragon.configure({ dragon: { health: 1 } })],
])('refuses a match whose %s was replaced', (field, value) => {
  const uses = [(at) => play(at, heal), undo, writeLog, (at) => stateAt(at, 0), (at) => [...timeline(at)]];
  for (const use of uses)
    expect(() => use({ ...match, [field]: value })).toThrow(code('invalid-argument', new RegExp(`The ${field} of`)));
});

it('takes an equal copy of a match', () => {
  const copy = { ...match, state: structuredClone(match.state), note: 'mine' };
  expect(play(copy, heal)).toEqual(play(match, heal));
});

it('takes a number alone for an index only where it cannot be a mistake for another seat', () => {
  expect(play(match, heal, 0)).toEqual(play(match, heal));
  const bidding = startMatch(auction, rng);
  const [bid] = auction.actions(bidding.state);
  const calls = [
    () => play(bidding, bid, 1),
    () => undo(bidding, 1),
    () => choose(match, () => heal, rng, 1),
    () => auction.step(bidding.state, bid, rng, 1),
    () => scriptedStep(auction, bidding.state, bid, [], 1),
  ];
  for (const call of calls) expect(call).toThrow(code('invalid-argument', /The options of/));
  expect([rng].map(auction.step.bind(null, bidding.state, bid))).toEqual([auction.step(bidding.state, bid, rng)]);
});

it('refuses what is neither options nor an index, and an index where options are needed', () => {
  const calls = [
    () => solve(dragon, 'x'),
    () => solve(dragon, 1e-6),
    () => simulate(dragon, 5),
    () => writeLog(match, true),
  ];
  for (const call of calls) expect(call).toThrow(code('invalid-argument', /must be an object/));
});
