import { describe, expect, it } from 'vitest';
import { code } from '../../../../test/errors.js';
import { createRng, derive, parseRng, readSeed, roll, split } from '../index.js';

const python = (seed) => createRng(seed, { algorithm: 'python' });
const opening = (rng) => roll(rng, (dice) => Array.from({ length: 4 }, () => dice.int(1, 1e6)))[0];

// A seed's dice never change. If one of these fails, mend the code, not the numbers.
describe('pinned streams', () => {
  it.each([
    ['0', createRng(0), [716692, 211849, 278947, 152423]],
    ['-1', createRng(-1), [25043, 573446, 865779, 997126]],
    ['2^100', createRng(2n ** 100n), [704548, 920648, 454522, 447962]],
    ['a string', createRng('dragon'), [830077, 970711, 338061, 945003]],
    ['a left child', split(createRng(1))[0], [71594, 324326, 503890, 942990]],
    ['a right child', split(createRng(1))[1], [166668, 958990, 549678, 671531]],
    ['a number key', derive(createRng(1), 7), [869103, 394794, 320585, 995553]],
    ['a string key', derive(createRng(1), 'loot'), [597419, 358735, 639738, 63822]],
    ['a child of python', derive(python(1), 0), [754879, 695770, 222149, 413860]],
  ])('%s', (_, rng, expected) => expect(opening(rng)).toEqual(expected));

  it('every dice call, from a stored Rng to a stored Rng', () => {
    const stored = { algorithm: 'xoroshiro', a: -1426653466, b: 1417837912, c: 1615239080, d: 1989088100 };
    expect(createRng(1)).toEqual(stored);
    expect(
      roll(stored, (dice) => [
        dice.int(-(2 ** 50), 2 ** 50),
        dice.chance(1, 2),
        dice.weighted([1, 2, 3]),
        dice.pick(['a', 'b', 'c']),
        dice.sum(3, 6),
        dice.shuffle([1, 2, 3, 4, 5]),
      ]),
    ).toEqual([
      [984875692752550, true, 2, 'b', 8, [3, 2, 4, 1, 5]],
      { algorithm: 'xoroshiro', a: 153369066, b: -835760367, c: 1939530892, d: -1446230968 },
    ]);
  });

  // From CPython 3.11: six randint calls, then the sum of 5,000 of randint(1, 1000).
  it.each([
    ['0', 0, [4, 4, 1, 5, 2087043557, 240100825972064], 2506980],
    ['42', 42, [6, 1, 1, 5, 1051802512, -734364050840524], 2515930],
    ['-7', -7, [3, 2, 4, 5, 2301595691, -158984624976139], 2472454],
    ['2^32', 2 ** 32, [1, 3, 4, 5, 3274195809, 908900956523877], 2502382],
    ['10^30', 10n ** 30n, [4, 5, 1, 5, 93094754, -472773010692873], 2483125],
    ['7^9000', 7n ** 9000n, [1, 1, 2, 5, 108987671, 926861354910174], 2512376],
  ])('python with seed %s is CPython, also when stored between draws', (_, seed, first, total) => {
    const bounds = [
      [1, 6],
      [1, 6],
      [1, 6],
      [5, 5],
      [0, 2 ** 32 - 1],
      [-(2 ** 50), 2 ** 50],
    ];
    let [drawn, rng] = roll(python(seed), (dice) => bounds.map(([min, max]) => dice.int(min, max)));
    expect(drawn).toEqual(first);
    let sum = 0;
    for (let batch = 0; batch < 500; batch++) {
      [drawn, rng] = roll(JSON.parse(JSON.stringify(rng)), (dice) => dice.sum(10, 1000));
      sum += drawn;
    }
    expect(sum).toBe(total);
  });
});

describe('seeds and keys', () => {
  it('takes 1 and 1n as one seed, and every other seed as its own', () => {
    expect(createRng(2 ** 40 + 1)).toEqual(createRng(2n ** 40n + 1n));
    const seeds = [0, 1, -1, '1', '', '\0', 2 ** 32, 2 ** 32 + 1, 2n ** 200n, 2n ** 200n + 2n ** 150n];
    expect(new Set(seeds.map((seed) => JSON.stringify(createRng(seed)))).size).toBe(seeds.length);
    expect(derive(createRng(0), 1)).not.toEqual(derive(createRng(0), '1'));
  });

  it.each([1.5, NaN, 2 ** 53, null, undefined, {}, true])('throws on the seed or key %s', (bad) => {
    expect(() => createRng(bad)).toThrow(code('invalid-seed'));
    expect(() => derive(createRng(0), bad)).toThrow(code('invalid-seed'));
  });

  it('throws on a string for python, and on an unknown algorithm', () => {
    expect(() => python('1')).toThrow(code('invalid-seed'));
    expect(() => createRng(1, { algorithm: 'pcg' })).toThrow(/xoroshiro.*pcg/);
    expect(() => createRng(1, 'python')).toThrow(code('invalid-argument'));
  });

  it('reads typed digits as an integer', () => {
    expect([' -12 ', '+3', '1.5', 'ten'].map(readSeed)).toEqual([-12n, 3n, '1.5', 'ten']);
  });

  it('has no two equal leaves in a split tree of 262,144', () => {
    let level = [createRng(0)];
    for (let depth = 0; depth < 18; depth++) level = level.flatMap(split);
    expect(new Set(level.map((rng) => JSON.stringify(rng))).size).toBe(2 ** 18);
  });
});

describe('a damaged Rng', () => {
  const good = createRng(1);
  it.each([
    ['nothing', undefined],
    ['a seed', 42],
    ['another algorithm', { ...good, algorithm: 'pcg' }],
    ['a missing word', { ...good, c: undefined }],
    ['a fraction', { ...good, a: 0.5 }],
    ['a string', { ...good, a: '1' }],
    ['all zero', { algorithm: 'xoroshiro', a: 0, b: 0, c: 0, d: 0 }],
    ['a short block', { ...python(1), block: python(1).block.slice(1) }],
    ['an index past the block', { ...python(1), index: 624 }],
  ])('%s is refused by parseRng, and throws everywhere else', (_, rng) => {
    expect(parseRng(rng)).toMatchObject({ ok: false, error: { code: 'invalid-rng' } });
    for (const use of [() => split(rng), () => derive(rng, 1), () => roll(rng, () => 0)])
      expect(use).toThrow(code('invalid-rng'));
  });

  it('is told from a sound one', () => {
    for (const rng of [good, python(1)])
      expect(parseRng(JSON.parse(JSON.stringify(rng)))).toEqual({ ok: true, value: rng });
    expect(parseRng({ ...good, extra: 1 }).error.message).toContain('"extra"');
  });
});
