import { expect, it } from 'vitest';
import { distanceBetween } from './point-trainer.js';

it('measures the distance between configs in shares, whatever the units', () => {
  expect(distanceBetween({ gold: 1000, foe: { dice: 1 } }, { gold: 3000, foe: { dice: 3 } })).toBe(1);
  expect(distanceBetween({ deck: ['a'], mode: 'easy' }, { deck: ['a', 'b'], mode: 'hard' })).toBe(2);
  expect(distanceBetween({ deck: [0, null] }, { deck: [0, null] })).toBe(0);
});
