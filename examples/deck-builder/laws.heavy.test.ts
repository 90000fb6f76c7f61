import * as fc from 'fast-check';
import { checkGame } from 'rollstep/testing';
import { expect, it } from 'vitest';
import game, { reveals, secrets } from './index.js';
import v1, { secrets as secretsV1 } from './v1.js';

const configs = fc.record({ seats: fc.integer({ min: 2, max: 4 }), rounds: fc.constant(3) });

it.each([v1, game])('version $version keeps every law, with two to four seats', (rules) => {
  const report = checkGame(rules, { secrets: rules === v1 ? secretsV1 : secrets, reveals, configs, runs: 40 });
  expect(report).toMatchObject({ cutOff: 0, unchecked: [], warnings: [] });
  expect(report.actions.discard).toBeGreaterThan(0);
});
