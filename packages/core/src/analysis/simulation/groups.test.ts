import { describe, expect, it } from 'vitest';
import { firstAction, toy } from '../../../../../test/known-games.js';
import { createRng } from '../../index.js';
import { mergeSimulations, simulate } from '../index.js';

const run = { policy: firstAction, rng: createRng(1) };
const stored = (value) => JSON.parse(JSON.stringify(value));

/** One roll of a d6, which is won on a 5 or a 6. */
const dieScoring = (scoreOf, scoreRange) =>
  toy(
    { face: 0 },
    {
      scoreRange,
      actions: () => ['roll'],
      apply: (state, _, { dice }) => void (state.face = dice.int(1, 6)),
      outcome: ({ face }) => (face === 0 ? null : { result: face > 4 ? 'won' : 'lost', scores: [scoreOf(face)] }),
    },
  );
const die = dieScoring((face) => face, [0, 100]);
const parity = ({ face }) => (face % 2 === 0 ? 'even' : 'odd');

describe('intervals', () => {
  const wins = dieScoring((face) => Number(face > 4), [0, 1]);
  const huge = dieScoring((face) => 1e9 + face, [0, Infinity]);

  it.each([
    ['wins and losses', wins, {}, (all) => all.scoreIntervals[0], 1 / 3],
    ['scores in a corner of their range', die, {}, (all) => all.scoreIntervals[0], 3.5],
    ['scores near a billion', huge, {}, (all) => all.scoreIntervals[0], 1e9 + 3.5],
    [
      'a measure',
      die,
      { measures: { square: ({ face }) => face ** 2 } },
      (all) => all.measures.square.interval,
      91 / 6,
    ],
    ['a group', die, { groupBy: parity }, (all) => all.groups.even.scoreIntervals[0], 4],
  ])('cover the exact mean of %s about 95 times in 100', (_, game, options, intervalOf, exact) => {
    const covered = Array.from({ length: 1000 }, (__, seed) =>
      intervalOf(simulate(game, { ...run, ...options, games: 80, rng: createRng(seed) })),
    ).filter(({ lower, upper }) => lower <= exact && exact <= upper).length;
    expect(covered).toBeGreaterThan(925);
    expect(covered).toBeLessThan(975);
  });

  // Wilson's interval for 0 of 10 ends at z² / (10 + z²), and that for 1 of 10 is 0.0179 to 0.4042.
  const oneInTen = { lower: expect.closeTo(0.0179, 4), upper: expect.closeTo(0.4042, 4) };
  const third = (yes, no) => {
    let next = 0;
    return () => (++next === 3 ? yes : no);
  };

  it("are Wilson's for a measure of 0s and 1s, or of booleans", () => {
    const measures = { rare: third(1, 0), flag: third(true, false), never: () => 0, half: third(0.5, 0) };
    const found = simulate(die, { ...run, games: 10, measures });
    for (const { measures: all } of [found, mergeSimulations([stored(found)])]) {
      expect([all.rare.interval, all.flag.interval]).toMatchObject([oneInTen, oneInTen]);
      expect(all.never.interval).toMatchObject({ lower: 0, upper: expect.closeTo(0.2775, 4) });
      expect(all.half.interval.lower).toBeLessThan(0);
    }
  });

  it("are Wilson's for 0s and 1s that were stored without their spread", () => {
    const part = stored(simulate(die, { ...run, games: 10, measures: { rare: third(1, 0) } }));
    delete part.measures.rare.squares;
    expect(mergeSimulations([part]).measures.rare).toMatchObject({ interval: oneInTen, squares: null });
  });

  it.each([[[0, 100]], [[-Infinity, Infinity]]])("are Wilson's for scores of 0 or 1 in the range %j", (range) => {
    const sixes = dieScoring((face) => Number(face === 6), range);
    const { scoreIntervals, groups } = simulate(sixes, {
      ...run,
      games: 50,
      groupBy: ({ face }) => String(face === 6),
    });
    const all = simulate(
      dieScoring((face) => Number(face === 6), [0, 1]),
      { ...run, games: 50 },
    );
    expect(groups.true.games).toBeGreaterThan(0);
    expect(scoreIntervals[0].lower).toBeCloseTo(all.scoreIntervals[0].lower, 12);
    expect(groups.false.scoreIntervals[0].upper).toBeGreaterThan(0);
  });

  it('leave out a boolean measure that only some merged parts took', () => {
    const parts = [{}, { six: ({ face }) => face === 6 }].map((measures, first) =>
      simulate(die, { ...run, games: 1, first, measures }),
    );
    expect(mergeSimulations([mergeSimulations(parts)]).measures).toEqual({});
  });

  it("are Student's, as worked by hand", () => {
    let next = 0;
    const { interval } = simulate(die, { ...run, games: 5, measures: { n: () => ++next } }).measures.n;
    // 3 ± 2.776445 × √(2.5 / 5)
    expect([interval.lower, interval.upper]).toEqual([expect.closeTo(1.036757, 5), expect.closeTo(4.963243, 5)]);
  });

  it('keep their width at a mean of a billion, through JSON and merging', () => {
    const measures = { small: ({ face }) => face, large: ({ face }) => 1e9 + face };
    const parts = [0, 100, 200].map((first) => stored(simulate(huge, { ...run, measures, first, games: 100 })));
    const widthOf = ({ lower, upper }) => upper - lower;
    const width = widthOf(simulate(huge, { ...run, measures, games: 300 }).measures.small.interval);
    const merged = mergeSimulations(parts);
    expect(widthOf(merged.measures.large.interval)).toBeCloseTo(width, 5);
    expect(widthOf(merged.scoreIntervals[0])).toBeCloseTo(width, 5);
  });

  it('claim no certainty from one game, or from scores that were all alike', () => {
    expect(simulate(huge, { ...run, games: 1 }).scoreIntervals).toEqual([
      { lower: 0, upper: Infinity, confidence: 0.95 },
    ]);
    const [{ lower, upper }] = simulate(
      dieScoring(() => 1, [0, 1]),
      { ...run, games: 10 },
    ).scoreIntervals;
    expect([lower, upper]).toEqual([expect.closeTo(0.7225, 4), 1]);
  });
});

describe('groupBy', () => {
  it('gives each group its games, results and scores', () => {
    const { groups, results } = simulate(die, { ...run, games: 600, groupBy: ({ face }) => String(face) });
    expect(Object.values(groups).map(({ meanScores }) => meanScores)).toEqual([[1], [2], [3], [4], [5], [6]]);
    expect(groups[5].games + groups[6].games).toBe(results.won.count);
    expect(groups[6].results).toMatchObject({ won: { count: groups[6].games, rate: 1 } });
  });

  it('groups games that were cut off', () => {
    const endless = toy({}, { actions: () => ['wait'], apply() {} });
    expect(simulate(endless, { ...run, games: 3, maxSteps: 2, groupBy: () => 'all' }).groups).toMatchObject({
      all: { games: 3, cutOff: 3, meanScores: null, scoreIntervals: null },
    });
  });

  it('takes any name, and merges single games to the last digit', () => {
    const names = ['', '__proto__', 'constructor', 'toString'];
    const options = {
      ...run,
      groupBy: ({ face }) => names[face % 4],
      measures: { root: ({ face }) => Math.sqrt(face) },
    };
    const whole = simulate(die, { ...options, games: 60 });
    const singles = Array.from({ length: 60 }, (_, first) => stored(simulate(die, { ...options, first, games: 1 })));
    expect(Object.keys(whole.groups)).toEqual(names);
    expect(JSON.stringify(mergeSimulations(singles))).toBe(JSON.stringify(whole));
  });

  it('cannot change what a measure sees', () => {
    const groupBy = (state) => String((state.face = 0));
    expect(
      simulate(die, { ...run, games: 50, groupBy, measures: { face: ({ face }) => face } }).measures.face.min,
    ).toBe(1);
  });

  it('refuses a name that is no string, and too many groups', () => {
    expect(() => simulate(die, { ...run, games: 1, first: 4, groupBy: () => undefined })).toThrow(
      /game 4.*groupBy.*a string/,
    );
    let next = 0;
    expect(() => simulate(die, { ...run, games: 10_001, groupBy: () => String(next++) })).toThrow(/10,000 groups/);
  });
});
