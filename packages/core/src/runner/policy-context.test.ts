import { expect, test, vi } from 'vitest';
import { createDice } from '../random/dice.js';
import { mayReadActions, withLazyActions } from './policy-context.js';

// The policies are written as text, so that no compiler rewrites their parameters.
// oxlint-disable-next-line typescript/no-implied-eval
const policyOf = (source: string) => new Function(`return ${source}`)();

test.each([
  '() => 1',
  'view => view.actions[0]',
  '({ player: { health } }) => health',
  '(view, { dice, config: { goal } }) => dice.int(0, goal)',
  'function careful(view, { seat }) { return seat; }',
  '({ careful(view) { return view; } }).careful',
])('%s cannot read the actions of its context', (source) => {
  expect(mayReadActions(policyOf(source))).toBe(false);
});

test.each([
  '(view, context) => context',
  '(view, { actions }) => actions[0]',
  '(view, { actions: listed }) => listed[0]',
  '({ a }, context, { b }) => context',
  '(view, context = {}) => context',
  '(view, { dice, ...rest }) => rest',
  '(view, { [key]: listed }) => listed',
  '(view /* ) */, context) => context',
  '(...all) => all[1]',
  'function (view) { return arguments[1]; }',
  'function (view) { return \\u0061rguments[1]; }',
  'function (view) { return eval("argu" + "ments")[1]; }',
  '((view, context) => context).bind(null)',
  'new Proxy(() => 1, {})',
])('%s may read the actions of its context', (source) => {
  expect(mayReadActions(policyOf(source))).toBe(true);
});

test('a lazy context lists its actions once, and only when they are asked for', () => {
  const list = vi.fn<() => string[]>(() => ['roll', 'stop']);
  const lazy = () => withLazyActions({ dice: createDice(() => 0), config: null, seat: 1 }, list);
  const context = lazy();
  expect([context.seat, list.mock.calls.length]).toEqual([1, 0]);
  expect(context.actions).toBe(context.actions);
  expect(list).toHaveBeenCalledOnce();

  const copies = [{ ...lazy() }, Object.freeze(lazy()), Object.create(lazy()), JSON.parse(JSON.stringify(lazy()))];
  for (const { actions } of copies) expect(actions).toEqual(['roll', 'stop']);
  expect(Object.assign(lazy(), { actions: ['stop'] }).actions).toEqual(['stop']);
});
