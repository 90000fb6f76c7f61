import { expect, it } from 'vitest';
import { readPath } from '../json/tree.js';
import { withOverride } from './config.js';

const config = { hero: { health: 3, name: 'Ann' }, foes: [{ health: 1, speed: 2 }, { health: 5 }] };
const set = (overrides, path, value) => withOverride(overrides, config, readPath(path), value);

it('holds only what was set', () => {
  expect(set({ seed: 1 }, 'hero.health', 9)).toEqual({ seed: 1, hero: { health: 9 } });
});

it('brings the rest of an array along, with what was set in it before', () => {
  expect(set(set({}, 'foes[0].health', 7), 'foes.1.health', 8)).toEqual({
    foes: [{ health: 7, speed: 2 }, { health: 8 }],
  });
});

it.each(['foes.2', 'foes.-1', 'foes.length'])('refuses %s, which is no item of the array', (path) => {
  expect(() => set({}, path, 1)).toThrow('expected an index from 0 to 1');
});
