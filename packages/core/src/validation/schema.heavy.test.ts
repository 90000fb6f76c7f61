import { expect, it } from 'vitest';
import * as z from 'zod';
import { code } from '../../../../test/errors.js';
import { variant } from '../../../../test/variant.js';
import { dragon } from '../games/dragon/index.js';

it.each([
  ['of the wrong type', '1'],
  ['out of range', 0],
])('names the first of 130,000 cells %s', (_, cell) => {
  const game = variant(dragon, () => ({ config: z.object({ map: z.array(z.array(z.int().min(1))).default([]) }) }));
  const map = Array.from({ length: 361 }, (_, row) => Array(360).fill(row ? cell : 1));
  expect(() => game.configure({ map })).toThrow(code('invalid-config', /config\.map\[1\]\[0\]: /));
});
