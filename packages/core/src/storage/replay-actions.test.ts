import { expect, it } from 'vitest';
import { cases } from '../../../../test/cases.js';
import * as dragon from '../games/dragon/index.js';
import * as duel from '../games/duel/index.js';
import * as dungeon from '../games/dungeon/index.js';
import { createRng } from '../index.js';
import { replayActions } from '../replay.js';

const python = (seed) => createRng(seed, { algorithm: 'python' });
const [trace] = cases('duel-traces');
const actions = trace.steps.map(({ action }) => action);
const options = { rng: python(trace.seed), text: duel.text };

it.each([
  ['a JSON array', `\ufeff${JSON.stringify(actions, null, 2)}`],
  ['JSON Lines', actions.map((action) => JSON.stringify(action)).join('\r\n\r\n')],
  ['typed keys', actions.map(({ type }) => `${type[0]}\r\n`).join('')],
])('replays %s', (_, list) => {
  expect(replayActions(duel.default, list, options)).toMatchObject({
    ok: true,
    match: { state: trace.steps.at(-1).state },
    warnings: [],
  });
});

it.each(cases('dragon-transcripts'))("replays the dragon adapter's input %#, seed and all", ({ stdin, stdout }) => {
  const { match } = replayActions(dragon.default, stdin, { text: dragon.text });
  expect(stdout).toContain(`${dragon.text.status(match.state)}\nThe `);
  expect(match.length).toBe(stdout.match(/Health Banner/g).length);
});

it('plays fights unasked, and warns of each line that played nothing', () => {
  const [{ seed, steps }] = cases('dungeon-traces');
  const keys = steps.map(({ action }) => dungeon.text.keys[action.direction] ?? '').join('');
  expect(
    replayActions(dungeon.default, `wd\nxyz\n${keys}\nd\n`, { rng: python(seed), text: dungeon.text }),
  ).toMatchObject({
    match: { state: steps.at(-1).state },
    warnings: [
      expect.stringMatching(/^line 1: .*wall/),
      expect.stringMatching(/^line 2: .*invalid/),
      expect.stringMatching(/^line 4: .*ended/),
    ],
  });
});

it('names the action that is refused, the line that is not JSON, and a seed that is missing or another', () => {
  expect(replayActions(duel.default, '[{"type":"heal"},{"type":"fly"}]', options)).toMatchObject({
    error: { step: 2 },
    match: { length: 1 },
  });
  expect(replayActions(duel.default, '[\n{"type":"heal"}\n{"type":"heal"}]', options).error).toMatchObject({
    code: 'invalid-log',
    line: 3,
  });
  expect(replayActions(duel.default, 'a\n', { text: duel.text }).error.message).toContain('seed');
  expect(replayActions(dragon.default, '5\na\n', { text: dragon.text, rng: python(6) }).error.code).toBe('other-rng');
});

it.each([
  ['a comment above JSON Lines', '// saved today\n{"type":"attack"}\n', 1],
  ['a fence around an array', '```json\n[{"type":"attack"}]\n```\n', 1],
  ['a comma at the end of an array', '[\n{"type":"attack"},\n{"type":"attack"},\n]\n', 4],
  ['a bare word in a short array', '[\n\nheal]', 3],
])('refuses %s at its line, though any typed line is a move of the dragon', (_, list, line) => {
  expect(replayActions(dragon.default, list, { rng: python(1), text: dragon.text })).toMatchObject({
    error: { code: 'invalid-log', line },
    match: { length: 0 },
  });
});
