import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { firstAction, toy } from '../../../../../test/known-games.js';
import { createRng } from '../../index.js';
import { fit, sensitivity } from '../index.js';

const upTo = (length) => Array.from({ length }, (_, n) => n + 1);
const playing = { policy: firstAction, rng: createRng(1) };

/** Each step draws a ball, and puts it back. Red wins, blue loses, green ties, and the 20 white ones go on. */
const urn = (
  config = z.strictObject({ red: z.int().min(1).default(5), blue: z.int().default(5), green: z.int().default(5) }),
) =>
  toy(
    {},
    {
      config,
      outcome: ({ end }) => (end ? { result: end, scores: [end === 'won' ? 1 : 0] } : null),
      apply(state, _, { config: { red, blue, green }, dice }) {
        if (!dice.chance(red + blue + green, red + blue + green + 20)) return;
        if (dice.chance(red, red + blue + green)) state.end = 'won';
        else state.end = dice.chance(blue, blue + green) ? 'lost' : 'tied';
      },
    },
  );
const ratesOf = ({ red, blue, green = 5 }) => {
  const all = red + blue + green;
  return { results: { won: red / all, lost: blue / all }, meanSteps: (all + 20) / all };
};

describe('fit', () => {
  it('recovers planted settings from a small grid, which it tries whole', async () => {
    const settings = { red: 2, blue: 7 };
    const found = await fit(urn(), { ...playing, vary: { red: upTo(8), blue: upTo(8) }, targets: ratesOf(settings) });
    expect(found).toMatchObject({ reached: true, settings, exhaustive: true, best: { method: 'exact' } });
  });

  it.each([
    [3, 29, 11],
    [37, 2, 40],
    [18, 19, 23],
    [1, 1, 1],
    [33, 38, 6],
  ])('recovers %i, %i and %i from a grid of 64,000', async (red, blue, green) => {
    const vary = { red: upTo(40), blue: upTo(40), green: upTo(40) };
    const found = await fit(urn(), { ...playing, vary, targets: ratesOf({ red, blue, green }) });
    expect(found).toMatchObject({ reached: true, settings: { red, blue, green }, exhaustive: false });
    expect(found.points.length).toBeLessThan(300);
  });

  it.each([5, 30])('says so when nothing in a grid %i wide reaches the targets', async (width) => {
    const vary = { red: upTo(width), blue: upTo(width) };
    const found = await fit(urn(), { ...playing, vary, targets: { results: { won: 1 } } });
    expect(found).toMatchObject({ reached: false, settings: { red: width, blue: 1 }, exhaustive: width === 5 });
    expect(found.best.figures[0].miss).toBeCloseTo(-6 / (width + 6), 6);
  });

  it('simulates with intervals, and does not trust the length of games that were cut off', async () => {
    const options = { ...playing, vary: { red: [1, 10, 30] }, maxStates: 0, games: 4000 };
    const { settings, best } = await fit(urn(), { ...options, targets: ratesOf({ red: 10, blue: 5 }) });
    expect([settings, best.method]).toEqual([{ red: 10 }, 'simulated']);
    for (const { lower, target, upper } of best.figures) expect(lower < target && target < upper).toBe(true);
    expect((await fit(urn(), { ...options, maxSteps: 1, targets: { meanSteps: 1 } })).reached).toBe(false);
  });

  it('lists the combinations that the schema refuses', async () => {
    const number = z.int().default(2);
    const game = urn(z.object({ red: number, blue: number, green: number }).refine(({ red, blue }) => red <= blue));
    const found = await fit(game, { ...playing, vary: { red: [1, 2], blue: [1, 2] }, targets: { score: 0.25 } });
    expect(found).toMatchObject({ exhaustive: true, refused: [{ settings: { red: 2, blue: 1 } }] });
  });

  it.each([
    [{ vary: { rde: [1] } }, /rde/],
    [{ vary: { red: [0, 1] } }, /config\.red/],
    [{ targets: {} }, /one or more of score/],
    [{ targets: { score: 1, steps: 3 } }, /nothing else/],
    [{ targets: { results: { won: 70 } } }, /rate from 0 to 1/],
  ])('refuses %j', (bad, message) =>
    expect(fit(urn(), { ...playing, vary: { red: [1] }, targets: { score: 1 }, ...bad })).rejects.toThrow(message),
  );
});

describe('a score with no limit', () => {
  const game = toy(
    {},
    {
      config: z.object({ count: z.int().default(2) }),
      scoreRange: [0, Infinity],
      apply(state, _, { config, dice }) {
        state.total = dice.sum(config.count, 6);
      },
      outcome: ({ total }) => (total ? { result: 'over', scores: [total] } : null),
    },
  );

  it.each([1000, 0])('is stepped and fitted in its own units, with %i states', async (maxStates) => {
    const options = { ...playing, maxStates, games: 2000 };
    const [{ lower, upper }] = await sensitivity(game, options);
    expect([lower, upper]).toEqual([expect.closeTo(3.5, 0), expect.closeTo(3.5, 0)]);
    const found = await fit(game, { ...options, vary: { count: upTo(6) }, targets: { score: 14 } });
    expect(found).toMatchObject({ reached: true, settings: { count: 4 } });
  });
});

describe('sensitivity', () => {
  const winning = { ...playing, result: 'won' };

  it('gives the change for one step up, the largest first', async () => {
    expect(await sensitivity(urn(), { ...winning, paths: ['blue', 'red'] })).toMatchObject([
      { path: 'red', value: 5, method: 'exact', effect: expect.closeTo(6 / 16 - 1 / 3, 6) },
      { path: 'blue', effect: expect.closeTo(5 / 16 - 1 / 3, 6) },
    ]);
  });

  it('steps down from a limit, lists what cannot move, and steps a fraction by 1%', async () => {
    const [red, blue, green] = [z.int().max(5), z.literal(5), z.int()].map((schema) => schema.default(5));
    const effects = await sensitivity(urn(z.object({ red, blue, green, idle: z.number().default(0.5) })), winning);
    expect(effects).toMatchObject([
      { path: 'red', effect: expect.closeTo(1 / 3 - 4 / 14, 6), refused: expect.stringContaining('red') },
      { path: 'green' },
      { path: 'idle', effect: 0, points: [{ settings: { idle: 0.5 } }, { settings: { idle: 0.505 } }] },
      { path: 'blue', effect: NaN, method: 'refused' },
    ]);
  });

  it('gives a simulated effect an interval', async () => {
    const [{ method, lower, upper }] = await sensitivity(urn(), { ...winning, paths: ['red'], maxStates: 0 });
    expect([method, lower > 0, lower < 1 / 24, upper > 1 / 24]).toEqual(['simulated', true, true, true]);
  });

  it('refuses a path that holds no number', () =>
    expect(sensitivity(urn(), { ...winning, paths: ['rde'] })).rejects.toThrow(/rde/));
});
