import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { playOut } from '../../../../test/play-out.js';
import { dragon } from '../games/dragon/index.js';
import { replay, timeline, writeLog } from '../replay.js';

const forms = [{ compact: false }, { compact: true }];
const match = playOut(dragon, 7);

it('replay answers any damage with a line, or with a match that was really played', () => {
  const states = Array.from(timeline(match), ({ state }) => state);
  const splice = fc.tuple(
    fc.nat(),
    fc.nat(12),
    fc.oneof(fc.string({ unit: 'binary', maxLength: 3 }), fc.json({ maxDepth: 2 })),
  );
  const property = fc.property(fc.constantFrom(...forms), splice, (form, [at, cut, put]) => {
    const text = writeLog(match, form);
    const replayed = replay(dragon, text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut));
    if (replayed.ok) return JSON.stringify(replayed.match.state) === JSON.stringify(states[replayed.match.length]);
    return replayed.error.line >= 1 && !/\p{Cc}/u.test(replayed.error.message);
  });
  expect(fc.check(property, { seed: 1, numRuns: 4000 }).counterexample).toBe(null);
});
