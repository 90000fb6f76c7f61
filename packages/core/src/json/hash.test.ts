// A second implementation of the hash, in BigInt, which follows the words of docs/reference/formats.md.
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { playOut } from '../../../../test/play-out.js';
import { dragon } from '../games/dragon/index.js';
import { duel } from '../games/duel/index.js';
import { writeLog } from '../replay.js';
import { equal } from './compare.js';
import { shareUnchanged } from './copy.js';
import { hashChanges, hashJson } from './hash.js';

const WORD = 2n ** 32n;
const stir = (word, factor, shift) => {
  const product = (word * factor) % WORD;
  return product ^ (product >> shift);
};
const mix = (word) => stir(stir(word ^ (word >> 16n), 0x85ebca6bn, 13n), 0xc2b2ae35n, 16n);
const mixedLanes = (words) =>
  words
    .map(BigInt)
    .reduce(([x, y], w) => [stir(x ^ w, 0x9e3779b1n, 15n), stir(y + w, 0x85ebca77n, 13n)], [1n, 2n])
    .map(mix);

function wordsOf(value) {
  if ([null, false, true].includes(value)) return [[null, false, true].indexOf(value) + 1];
  if (typeof value === 'string') return [8 * value.length + 5, ...value.split('').map((unit) => unit.charCodeAt(0))];
  if (Array.isArray(value)) return [8 * value.length + 6, ...value.flatMap(wordsOf)];
  if (typeof value === 'number') {
    const [bits] = new BigUint64Array(Float64Array.of(value === 0 ? 0 : value).buffer);
    return [4, bits / WORD, bits % WORD];
  }
  const entries = Object.entries(value).map((entry) => mixedLanes(entry.flatMap(wordsOf)));
  return [7, ...[0, 1].map((lane) => entries.reduce((sum, lanes) => sum + lanes[lane], 0n) % WORD)];
}

const documented = (value) =>
  mixedLanes(wordsOf(value))
    .map((lane) => lane.toString(16).padStart(8, '0'))
    .join('');

it('hashes any JSON as the manual says', () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 3, stringUnit: 'binary' }), (value) => {
    expect(hashJson(value)).toBe(documented(value));
  });
  fc.assert(property, { seed: 1, numRuns: 300, examples: [[-0], [{}], [['😀', -1.5, { a: { b: [] } }]]] });
});

it.each([dragon, duel])('gives the compact log of $id from its full log', (game) => {
  const match = playOut(game, 7);
  const lines = (compact) =>
    writeLog(match, { compact })
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const hashes = lines(false).map(({ state, draws, outcome }) =>
    documented([state, draws.map(([, value]) => value), outcome ?? null]),
  );
  expect(lines(true).map(({ hash }) => hash)).toEqual(hashes);
});

it("gives the manual's example", () => expect(documented([{ health: 7 }, [2, true], null])).toBe('55c06252fd0b81b4'));

// Few keys and leaves make two trees alike often enough to share parts.
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, '', null, false),
    fc.array(tie('tree'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom('a', 'b', '0', 'constructor'), tie('tree'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));

it('hashes two changes of a value alike exactly if they lead to equal values', () => {
  const property = fc.property(tree, tree, tree, (before, one, other) => {
    expect(equal(hashChanges(before, one), hashChanges(before, other))).toBe(equal(one, other));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

it('hashes a change alike whatever the values share, and in any order of keys', () => {
  const reversed = (value) =>
    JSON.parse(JSON.stringify(value), (_, part) =>
      Array.isArray(part) || typeof part !== 'object' || !part
        ? part
        : Object.fromEntries(Object.entries(part).reverse()),
    );
  const property = fc.property(tree, tree, (before, after) => {
    const hash = hashChanges(before, after);
    expect(hashChanges(before, shareUnchanged(before, structuredClone(after)))).toEqual(hash);
    expect(hashChanges(before, reversed(after))).toEqual(hash);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it('keeps the hash of a change, which hosts have stored', () => {
  const before = { hand: [1, 2, 3], gone: 'x', same: { a: 1 }, kind: [] };
  expect(hashChanges(before, { hand: [2, 3], same: { a: 1 }, kind: { b: null }, added: 0.5 })).toEqual([
    409451152, -184701551,
  ]);
});
