import { expect, it } from 'vitest';
import { createMenu } from './menu.js';

const cards = ['copper', 'copper', 'silver', 'gold', ...Array.from({ length: 8 }, (_, index) => String(index + 5))];
const subsets = Array.from({ length: 4096 }, (_, bits) => cards.filter((_card, index) => (bits >> index) & 1));
const nameOf = (action) => (action === 'resign' ? action : `discard ${action.join(', ')}`);
const linesAfter = (menu, typed) => menu.read(typed).message.split('\n');

it('numbers the anytime actions after the others', () => {
  const menu = createMenu([['gold']], nameOf, ['resign']);
  expect(menu.lines).toEqual(['  1. discard gold', '  2. resign']);
  expect(menu.read('2')).toEqual({ kind: 'play', actions: ['resign'] });
  expect(menu.read('more').message).toBe('That is not on the menu. Type a number from 1 to 2.');
});

it('shows thousands of actions a page at a time, and takes any number from any page', () => {
  const menu = createMenu(subsets, nameOf, ['resign']);
  expect(menu.lines).toHaveLength(17);
  const second = linesAfter(menu, 'more');
  expect([second[0], second[16]]).toEqual(['  16. discard copper, copper, silver, gold', '  4097. resign']);
  expect(second[15]).toContain('16 to 30 of 4096');
  expect(menu.read('4096')).toEqual({ kind: 'play', actions: [cards] });
});

it('finds the actions that hold every word as often as it is typed, the closest first', () => {
  const menu = createMenu(subsets, nameOf);
  const found = linesAfter(menu, '/Gold cop cop');
  expect(found[0]).toBe('  12. discard copper, copper, gold');
  expect(found[15]).toContain('1 to 15 of 512');
  expect(linesAfter(menu, '/1')).toEqual([expect.stringContaining('None found')]);
  expect(linesAfter(menu, '/')[15]).toContain('1 to 15 of 4096');
});
