import * as fc from 'fast-check';
import { enableArrayMethods, produce } from 'immer';
import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { createRng, defineGame } from '../index.js';
import { frozenCopy } from '../json/copy.js';
import { produceFrozen } from './step.js';

const isDeepFrozen = (value) =>
  typeof value !== 'object' || value === null || (Object.isFrozen(value) && Object.values(value).every(isDeepFrozen));

class Pet {
  tricks = [];
}

const army = (size) => ({ units: Array.from({ length: size }, (_, id) => ({ id, bag: [] })), camp: {} });

const edits = [
  ({ units }, at) => units[at].id++,
  ({ units }, at) => units[at].bag.push({ pet: new Pet() }),
  ({ units }, at) => (units[at] = { id: -1, bag: [new Pet()] }),
  ({ units }, at) => units.splice(at, 1, { id: -2, bag: [] }),
  ({ units }) => units.push({ id: -3, bag: [new Pet()] }),
  ({ units }) => units.unshift({ id: -4, bag: [] }),
  ({ units }) => units.pop(),
  ({ units }) => units.push(units.shift()),
  ({ units }, at) => ([units[0], units[at]] = [units[at], units[0]]),
  ({ units, camp }, at) => (camp.guard = { unit: units.splice(at, 1)[0] }),
  ({ camp }) => delete camp.guard,
  (state, at) => (state.units = state.units.filter((_, index) => index !== at)),
];

afterEach(() => vi.restoreAllMocks());

it('looks at no item of a long array but the one that changed', () => {
  const before = frozenCopy(army(1000));
  const isFrozen = vi.spyOn(Object, 'isFrozen');
  const after = produceFrozen(before, ({ units }) => void units[500].id++);
  expect(isFrozen.mock.calls.length).toBeLessThan(30);
  expect(isDeepFrozen(after)).toBe(true);
});

it('freezes no prototype when a rule deletes an inherited key', () => {
  produceFrozen(frozenCopy({ turn: 0 }), (state) => void Reflect.deleteProperty(state, '__proto__'));
  expect(Object.isFrozen(Object.prototype)).toBe(false);
});

// The plugin is global and stays on, so it comes last, and this file is a heavy test: those have a process each.
describe.each([
  ['plain immer', () => {}],
  ["an app that turned on immer's array methods", enableArrayMethods],
])('with %s', (_, enable) => {
  beforeAll(enable);

  it.each([
    [
      'concat',
      ({ units }) =>
        units
          .slice(0, 1)
          .concat(units)
          .forEach((unit) => unit.id++),
    ],
    ['flat', ({ squads }) => squads.flat().forEach((unit) => unit.id++)],
    ['the callback of some', ({ units }) => units.some((unit) => ++unit.id > 2)],
    ['the callback of filter', (state) => (state.units = state.units.filter((unit) => --unit.id > 0))],
    ['indexOf', ({ units }) => units.splice(units.indexOf([...units].reverse()[1]), 1)],
  ])('a rule may change the items that it reaches through %s', (_name, edit) => {
    const start = () => ({ ...army(4), squads: [army(2).units] });
    const [before, expected] = [frozenCopy(start()), start()];
    edit(expected);
    const after = produceFrozen(before, (state) => void edit(state));
    expect(after).toEqual(expected);
    expect(after.camp).toBe(before.camp);
  });

  it('a rule may change the items of an array that an earlier step added to a state with none', () => {
    const game = defineGame({
      id: 'camp',
      version: 1,
      state: z.any(),
      action: z.literal('drill'),
      setup: () => ({ camp: {} }),
      actions: () => ['drill'],
      apply({ camp }) {
        camp.units?.some((unit) => ++unit.id > 9);
        camp.units ??= [{ id: 0 }];
      },
      outcome: () => null,
    });
    const drill = ({ state, rng }) => game.step(state, 'drill', rng);
    expect(drill(drill(game.init(createRng(1)))).state).toEqual({ camp: { units: [{ id: 1 }] } });
  });

  it('gives back the very state where a rule changes nothing', () => {
    const before = frozenCopy(army(3));
    expect(produceFrozen(before, ({ units }) => void units.concat(units))).toBe(before);
  });

  it.each([
    ['a frozen state', (change) => produceFrozen(frozenCopy(army(12)), change)],
    ['a state that is not frozen', (change) => produceFrozen(army(12), change)],
    [
      "a state inside the app's own produce",
      (change) => {
        let result;
        produce({}, () => void (result = produceFrozen(frozenCopy(army(12)), change)));
        return result;
      },
    ],
  ])('any edits to %s leave all of it frozen', (_name, run) => {
    const script = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(3)), { maxLength: 6 });
    const property = fc.property(script, (steps) => {
      const change = (state) => steps.forEach(([edit, at]) => void edit(state, at));
      const expected = army(12);
      change(expected);
      const result = run(change);
      expect(result).toEqual(expected);
      expect(isDeepFrozen(result)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
