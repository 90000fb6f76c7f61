import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { root } from './run.js';

const PRELUDE = `
  import { createRng } from 'rollstep';
  import { dungeon, text } from 'rollstep/dungeon';
  import { replay, replayActions, startMatch, writeLog } from 'rollstep/replay';
  const rng = createRng(1);
  const header = writeLog(startMatch(dungeon, rng));
  const list = (item, count = Math.floor(30e6 / (item.length + 1))) => '[' + (item + ',').repeat(count - 1) + item + ']';
  const wide = () => '{' + list('"k":0').slice(1, -1) + '}';
  const withMap = (map) => replay(dungeon, header.replace(/"map":.*?]]/, '"map":' + map));
  const withStep = (action, state) => replay(dungeon, header + '{"action":' + action + ',"draws":[],"state":' + state + '}');
`;

it.each([
  ['a map of empty objects', 'too-large', "withMap(list('{}'))"],
  ['a map of numbers', 'too-large', "withMap(list('0'))"],
  ['a map of two million bad cells', 'invalid-config', "withMap(list(list('7', 1000), 2000))"],
  ['an Rng', 'invalid-log', `replay(dungeon, header.replace('"rng":{', '"rng":{"x":' + list('0') + ','))`],
  ['a deep state', 'too-large', "withStep('1', '['.repeat(30e6))"],
  ['a wide state', 'too-large', "withStep('1', wide())"],
  ['an action', 'too-large', "withStep(list('0'), '1')"],
  ['a list of actions', 'too-large', "replayActions(dungeon, list('[]'), { rng })"],
  ['typed keys', 'too-large', "replayActions(dungeon, 'd'.repeat(30e6), { rng, text })"],
])('refuses a huge line under a heap of 512 MB: %s', async (_, code, call) => {
  const script = `${PRELUDE} console.log(${call}.error.code);`;
  const flags = ['--max-old-space-size=512', '--input-type=module', '--eval', script];
  expect((await promisify(execFile)(process.execPath, flags, { cwd: root })).stdout).toBe(`${code}\n`);
});
