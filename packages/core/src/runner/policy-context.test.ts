import { expect, test } from 'vitest';
import { mayReadActions } from './policy-context.js';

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
