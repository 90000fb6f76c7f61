import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseMap } from './parse-map.js';

const map = [
  [0, 1, 0],
  [1, 0, 0],
];

it.each([
  ['plain', '2 3\n0 1 0\n1 0 0\n'],
  ['a byte-order mark and CRLF', '\ufeff2 3\r\n0 1 0\r\n1 0 0\r\n'],
  ['CR and no final newline', '2 3\r0 1 0\r1 0 0'],
  ['empty lines, indents and trailing spaces', '\n 2 3 \n\n\t0 1 0  \n  \n  1  0 0\n\n'],
  ['tabs', '2\t3\t\n0\t1\t0\n1\t0\t0\n'],
  ['commas, with trailing empty cells and rows', '2,3,,\n0,1,0,\n1, 0, 0,\n,,,\n'],
  ['semicolons and quotes', 'sep=;\n"2";"3";""\n"0";"1";"0"\n"1";"0";"0"\n'],
  ['an empty first column', ',2,3,\n,0,1,0\n,1,0,0\n'],
  ['whole rows in one cell', '"2 3"\n"0 1 0"\n"1 0 0"\n'],
  ['no-break spaces', '2\u00a03\n0\u00a01\u00a00\n1\u00a00\u00a00\n'],
  ['nothing between cells', '2 3\n010\n100\n'],
  ['a title and a comment', 'Level 1,,\n# by hand\n2 3\n0 1 0\n1 0 0\n'],
  ['the header on two lines', '2\n3\n0 1 0\n1 0 0\n'],
  ['no header', '0 1 0\n1 0 0\n'],
  ['a comment and no header', '# level 1\n0 1 0\n1 0 0\n'],
  ['no header and nothing between cells', '010\n100\n'],
  ['decimal points', '2.0 3.0\n0.0 1.0 -0.0\n1. 0.00 0\n'],
  ['exponents', '2.000e+00 3.000e+00\n0.000e+00 1.000e+00 0.000e+00\n1.00E+00 0e0 0.000e+00\n'],
  ['decimals in a header on two lines', '2.0\n3.0\n0.0,1.0,0.0\n1.0,0.0,0.0\n'],
  ['decimal commas and semicolons', '2,0;3,0;\n0,0;1,0;0,0\n1,00E+00;0;0,00\n'],
  ['decimal commas and tabs', '0,0\t1,0\t0,0\n1,0\t0,0\t0,0\n'],
  ['decimal commas and spaces', '0,0 1,0 0,0\n1,0 0,0 0,0\n'],
  ['quoted decimal commas', '"0,0","1,0","0,0"\n"1,0","0,0","0,0"\n'],
  ['commas and spaces mixed', '\t0,1 0\n\t1,0 0\n'],
  ['a Ctrl-Z at the end', '2 3\r\n0 1 0\r\n1 0 0\r\n\x1a'],
])('reads a map with %s', (_, text) => expect(parseMap(text)).toEqual({ ok: true, map, warnings: [] }));

it('warns of a header with the width first', () => {
  expect(parseMap('3 2\n0 1 0\n1 0 0')).toEqual({ ok: true, map, warnings: [expect.stringContaining('width first')] });
});

it('takes a first line of 0s and 1s for a header only when the rest fits it', () => {
  const tenRows = '0000000000\n'.repeat(10);
  expect(parseMap(`10 10\n${tenRows}`).map).toHaveLength(10);
  expect(parseMap(`10\n10\n${tenRows}`).map).toHaveLength(10);
  expect(parseMap('1 1\n0').map).toEqual([[0]]);
  expect(parseMap('1 1\n0 0').map).toEqual([
    [1, 1],
    [0, 0],
  ]);
  expect(parseMap('10\n11\n01').map).toEqual([
    [1, 0],
    [1, 1],
    [0, 1],
  ]);
});

it('reads back any grid in any form', () => {
  const grids = fc
    .integer({ min: 2, max: 12 })
    .chain((cols) =>
      fc.array(fc.array(fc.constantFrom(0, 1), { minLength: cols, maxLength: cols }), { minLength: 2, maxLength: 11 }),
    );
  const property = fc.property(
    grids,
    fc.constantFrom(' ', ',', '\t', ''),
    fc.constantFrom(' ', '\n', null),
    (grid, gap, headerGap) => {
      const header = headerGap === null ? [] : [`${grid.length}${headerGap}${grid[0].length}`];
      expect(parseMap([...header, ...grid.map((row) => row.join(gap))].join('\n')).map).toEqual(grid);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

it.each([
  ['2 3\n0 2 0\n1 0 0', 'bad-cell', 2, 3],
  ['2 3\n010\n1x0', 'bad-cell', 3, 2],
  ['2 3\n0,,0\n1,0,0', 'bad-cell', 2, 3],
  ['2 3\n0 10\n1 0 0', 'bad-cell', 2, 3],
  ['0.0 0.5\n0.0 1.0', 'bad-cell', 1, 5],
  ['0 0.99999999999999999999\n0 1', 'bad-cell', 1, 3],
  ['0 1e-999\n0 1', 'bad-cell', 1, 3],
  ['0,0;0,1\n0,0;1,0', 'bad-cell', 1, 5],
  ['0,0;;1,0\n0,0;1,0;0,0', 'bad-cell', 1, 5],
  ['0,1,0\n,1,0,0', 'bad-cell', 2, 1],
  ['A title\n0 1 0\n1 0 0', 'bad-cell', 1, 1],
  ['0 1 0\n# # #\n1 0 0', 'bad-cell', 2, 1],
  ['#DIV/0!,1,0\n1,0,0\n0,0,0', 'bad-cell', 1, 1],
  ['# by hand\n#10\n100', 'bad-cell', 2, 1],
  ['2 3\n0 1 0\n\n1 0', 'short-row', 4, 4],
  ['0 1 0\n1 0 0 1', 'long-row', 2, 7],
  ['0 1\n1 0 0', 'long-row', 2, 5],
  ['3 3\n0 1 0\n1 0 0', 'missing-rows', 4, 1],
  [`10 10\n${'0000000000\n'.repeat(9)}`, 'missing-rows', 11, 1],
  ['2 3\n0 1 0\n1 0 0\n0 0 0', 'extra-rows', 4, 1],
  ['2 3\n0 1 0\n1 0 0\n18 19', 'after-grid', 4, 1],
  ['', 'no-grid', 1, 1],
  ['2 3\n', 'no-grid', 1, 1],
  ['1001 3\n0 1 0', 'too-large', 1, 1],
  ['0'.repeat(1001), 'too-large', 1, 1001],
  ['0 0\n'.repeat(1001), 'too-large', 1001, 1],
  ['0\n'.repeat(6_000_000), 'too-large', 1, 1],
])('refuses fault %# with its line and column', (text, code, line, column) => {
  const message = expect.stringContaining(`line ${line}, column ${column}: `);
  expect(parseMap(text)).toEqual({ ok: false, error: { code, line, column, message } });
});

it('reads a column of decimals as one column', () => expect(parseMap('0.0\n1.0\n0.0').map).toEqual([[0], [1], [0]]));

it.each([
  ['3 2\n0 0\n2 1\n0 0 1\n1 0 0', /^line 2, .*lines 2 and 3 look like start and exit/],
  ['2 3\n0 0 1 2\n0 0 1\n1 0 0', /^line 2, .*start and exit/],
  ['2 3\n0 0 1\n1 0 0\nstart: 0 0\nexit: 1 2', /^line 4, .*start and exit/],
  ['0 0\n1 2\n0 0 1\n1 0 0', /^line 1, .*start and exit/],
  ['3 2 1 1\n0 1\n0 0\n1 0', /^line 1, .*header has 4 numbers.*"3 2"/],
  ['Cave\n2 4 0 0\n0 0 1 1\n1 0 0 0', /^line 2, .*header has 4 numbers.*"2 4"/],
  ['3\n000\n110\n000', /header has one number.*"3 3"/],
  ['17,17,-1\n-1,17,17', /found "17".*tile ids/],
  ['2 3\n0 0 1\n1 5.0 0', /found "5.0".*tile ids/],
  ['0 2 0\n1 0 0', /column 3: .*found "2"/],
  ['0120\n1000', /column 3: .*found "2"/],
  [',0,1,2\n0,0,0,1\n1,1,0,0', /numbers the columns/],
  ['####\n#..#\n####', /starts with # is a comment/],
  [',1,0\n1,0,0', /a cell may be empty/],
  ['XXXX\nX..X', /found "X"$/],
  ['3 3\n0 1 0\n1 0 0\n1 0', /too short$/],
  ['0 1 0\n1 0 0\n1 0', /too short$/],
])('names the real cause in %j, and no title', (text, cause) => {
  const { message } = parseMap(text).error;
  expect(message).toMatch(cause);
  expect(message).not.toContain('title');
});

it('speaks of a title where words stand above a grid', () =>
  expect(parseMap('The cave\n0 1 0\n1 0 0').error.message).toContain('A title needs a header'));

it('quotes no control character', () => {
  expect(parseMap('0 \x1b[2J').error.message).toContain('"\\u{1b}[2J"');
});
