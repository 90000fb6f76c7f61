import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { dungeon, fitPlaces } from './index.js';
import { layoutFaults } from './layout.js';

const mapOf = (...rows) => rows.map((row) => Array.from(row, Number));
const at = (row, col) => ({ row, col });
const bend = mapOf('000', '110', '000');
const fitted = (overrides) => dungeon.configure(fitPlaces(overrides).overrides).config;
const placesOf = ({ player, exit, boss }) => [player.start, exit, boss?.start];
const withCells = (changes) =>
  dungeon.config.map.map((cells, row) => cells.map((cell, col) => changes[`${row},${col}`] ?? cell));

it('puts the exit farthest from the start and the boss between them, and says so', () => {
  expect(fitPlaces({ map: bend, boss: { health: 5 } })).toEqual({
    overrides: { map: bend, exit: at(2, 0), boss: { health: 5, start: at(1, 2) } },
    notes: [
      'The default exit (row 18, column 19) is off the map, so it is at row 2, column 0.',
      'The default boss.start (row 18, column 10) is off the map, so it is at row 1, column 2.',
    ],
  });
  expect(() => dungeon.configure({ map: bend })).toThrow('off the map');
});

it.each([
  ['no map', { exit: at(0, 0) }],
  ['a map that fits', { map: dungeon.config.map }],
  ['a boss that is walled off, in a game that can be played', { map: withCells({ '18,9': 1, '18,12': 1 }) }],
  ['a ragged map', { map: mapOf('00', '0') }],
  ['a map of the wrong type', { map: 'cave.txt' }],
  ['a place of the wrong type', { map: bend, exit: 'south' }],
  ['no object', null],
])('changes nothing for %s', (_, overrides) => expect(fitPlaces(overrides)).toEqual({ overrides, notes: [] }));

it.each([
  [{ map: withCells({ '0,0': 1 }) }, /player.start .* is in a wall/],
  [{ map: withCells({ '0,1': 1, '2,0': 1 }) }, /player.start .* is walled off/],
  [{ map: withCells({ '18,18': 1 }) }, /exit .* is walled off/],
  [{ map: dungeon.config.map, exit: at(0, 0) }, /player.start .* is taken/],
  [{ map: dungeon.config.map, player: { start: at(18, 10) } }, /boss.start .* is taken/],
])('moves only the place that does not fit, in case %#', (overrides, note) => {
  expect(fitPlaces(overrides).notes).toEqual([expect.stringMatching(note)]);
  expect(() => fitted(overrides)).not.toThrow();
});

it('plays in the largest region, unless a given place lies in another', () => {
  const map = mapOf('0001', '1111', '0000');
  expect(placesOf(fitted({ map }))).toEqual([at(2, 0), at(2, 3), at(2, 1)]);
  expect(placesOf(fitted({ map, exit: at(0, 0) }))).toEqual([at(0, 2), at(0, 0), at(0, 1)]);
});

it('keeps half a place, and no boss', () => {
  expect(placesOf(fitted({ map: bend, exit: { row: 1 }, boss: null }))).toEqual([at(0, 0), at(1, 2), undefined]);
});

it('puts a boss in another region if its given row is there', () => {
  expect(placesOf(fitted({ map: mapOf('000', '111', '100'), exit: at(0, 2), boss: { start: { row: 2 } } }))).toEqual([
    at(0, 0),
    at(0, 2),
    at(2, 1),
  ]);
});

it('takes its defaults from a given config', () => {
  const { config } = dungeon.configure({ exit: at(0, 2), boss: null });
  expect(fitPlaces({ map: bend }, config).notes).toEqual([]);
});

it('leaves configure to refuse a given place, or a map with no room, and nothing else', () => {
  expect(() => fitted({ map: bend, player: { start: at(1, 0) } })).toThrow(
    /^(?!.*(exit|boss)).*player.start .* in a wall/s,
  );
  expect(() => fitted({ map: mapOf('01', '10') })).toThrow('no two open cells side by side');
});

it('finds the games that trying every place finds on 2,000 small maps, and moves nothing that was given', () => {
  const cells = [0, 1].flatMap((row) => [0, 1, 2].map((col) => at(row, col)));
  const maps = fc.array(fc.array(fc.constantFrom(0, 0, 1), { minLength: 3, maxLength: 3 }), {
    minLength: 2,
    maxLength: 2,
  });
  const parts = fc.record({ row: fc.nat(1), col: fc.nat(2) }, { requiredKeys: [], noNullPrototype: true });
  const overridesOf = (map, start, exit, boss) => ({ map, player: { start }, exit, boss: { start: boss } });
  const property = fc.property(maps, parts, parts, parts, (map, ...given) => {
    const [starts, exits, lairs] = given.map((part) =>
      cells.filter(({ row, col }) => !map[row][col] && (part.row ?? row) === row && (part.col ?? col) === col),
    );
    const possible = starts.some((start) =>
      exits.some((exit) => lairs.some((boss) => layoutFaults(overridesOf(map, start, exit, boss)).length === 0)),
    );
    const { overrides } = fitPlaces(overridesOf(map, ...given));
    expect(placesOf(overrides)).toMatchObject(given);
    if (possible) dungeon.configure(overrides);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
