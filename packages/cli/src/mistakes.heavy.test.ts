import { availableParallelism } from 'node:os';
import { describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { rollstep, inShell, write } = commandInFolder();
const refusal = (message) => ({ code: 2, stdout: '', stderr: expect.stringContaining(message) });

describe('games that are cut off', () => {
  // One attack can neither kill this dragon nor get the player killed, so every game reaches the limit.
  const short = 'dragon --policy attack --max-steps 1 --games 10';

  it.each([
    [`simulate ${short}`, 10],
    [`sweep ${short} --max-states 0 --vary dragon.health=20,21,22 --csv`, 30],
    [`sensitivity ${short} --max-states 0 --path dragon.health`, 20],
    [`tune ${short} --max-states 0 --vary dragon.health=20..21 --target 50%`, 20],
    [`fit ${short} --max-states 0 --vary dragon.health=20,21 --target won=50%`, 20],
  ])('get a warning: %s', async (line, games) => {
    expect((await rollstep(line)).stderr).toContain(`warning: Cut off: ${games} of ${games} games.`);
  });

  it('are owned up to by a hint', async () => {
    write(
      'long.mjs',
      `import { defineGame } from 'rollstep';
      import * as z from 'zod';
      export default defineGame({
        id: 'long', version: 1, config: z.object({}), state: z.any(), action: z.any(),
        setup: () => ({ at: 0 }),
        actions: () => ['walk', 'stroll'],
        apply: (state, _, { dice }) => void (state.at += dice.int(1, 1000)),
        outcome: ({ at }) => (at > 1e12 ? { result: 'won', scores: [1] } : null),
      });`,
    );
    expect((await rollstep('play long.mjs', '?\nq\n')).stdout).toContain(
      "Up to 100% of an action's games were cut off",
    );
  });

  it('get none where every game ends', async () => {
    const { stderr } = await rollstep('sweep dragon --policy attack --games 10 --max-states 0 --vary dragon.health=20');
    expect(stderr).not.toMatch(/Cut off|random play/);
  });
});

it('says that a sweep with no policy is of random play', async () => {
  const { stderr } = await rollstep('sweep dragon --games 10 --max-states 0 --vary dragon.health=2');
  expect(stderr).toContain('These figures are for random play.');
});

describe('JSON past a limit', () => {
  const inSmallHeap = (line) => inShell(`NODE_OPTIONS=--max-old-space-size=512 rollstep ${line}`);

  it.each(['solve dragon --from', 'odds dragon --config', 'odds dragon --policy', 'verify - --rng', 'merge'])(
    'is refused unparsed by %s',
    async (line) => {
      write('objects.json', `[${'{},'.repeat(10_000_000)}{}]`);
      expect(await inSmallHeap(`${line} objects.json`)).toMatchObject(refusal('limit of 2,000,000 objects and arrays'));
    },
  );

  it.each([
    ['values', () => `[${'0,'.repeat(15_000_000)}0]`],
    ['levels of nesting', () => '['.repeat(30_000_000)],
    ['keys in one object', () => `{${Array.from({ length: 2_000_000 }, (_, key) => `"k${key}":0`).join()}}`],
  ])('is refused for its %s', async (things, text) => {
    write('large.json', text());
    expect(await inSmallHeap('solve dragon --from large.json')).toMatchObject(refusal(`${things}.`));
  });

  it.each([
    ['solve dungeon --from', '{"enemies":', '{}', 1_200_000, 'Not a state'],
    ['solve dungeon --config', '{"map":', '{}', 1_200_000, 'config.map[0]'],
    ['solve dungeon --from', '{"enemies":', '{"k#":1}', 1_900_000, "Node's heap"],
    ['solve dungeon --from', '{"enemies":', '{"1000":1.5}', 1_900_000, "Node's heap"],
    ['odds dragon --policy', '{"rollstep":"strategy","seats":', '[]', 10_000_000, "Node's heap"],
  ])('is refused before it fills the heap: %s %s[%s', async (line, opening, item, length, message) => {
    write('large.json', `${opening}[${Array.from({ length }, (_, at) => item.replace('#', String(at))).join()}]}`);
    expect(await inSmallHeap(`${line} large.json`)).toMatchObject(refusal(message));
  });
});

write('run.jsonl', '{"log":"rollstep"}\n');
write('notes.txt', 'Roll a die.');

it.each([
  ['play run.jsonl', 'run.jsonl is a log, not a module. Give it to rollstep replay'],
  ['solve notes.txt', 'notes.txt is not a JavaScript or TypeScript module.'],
  ['simulate examples/deck-builder', 'is a folder. Name the module in it'],
  ['solve examples/liars-dice.ts --max-states 9', 'raise --max-states. Use simulate, with --policy search'],
  ['solve examples/pig.ts --baseline random', 'Leave out --baseline'],
])("refuses in the command's own words: %s", async (line, message) => {
  expect(await rollstep(line)).toMatchObject(refusal(message));
});

describe('threads that start ahead of the command', () => {
  it.each(['simulate dragon --threads 2 --gmes 1', 'compare dragon --threads 2', 'simulate dragon --threads x'])(
    'end quietly if the line is refused: %s',
    async (line) => {
      expect(await rollstep(line)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringMatching(/^error: /) });
    },
  );

  it('are no more than the machine can use', async () => {
    write(
      'counted.mjs',
      `import { threadId } from 'node:worker_threads';
      export { default } from 'rollstep/dragon';
      export const measures = { thread: () => threadId };`,
    );
    const { stdout } = await rollstep('simulate counted.mjs --games 100 --threads 256 --json');
    expect(JSON.parse(stdout).measures.thread.max).toBeLessThanOrEqual(2 * availableParallelism());
  });
});

it('shows a miss from a score of 0 in points', async () => {
  // Always attacking wins 0.1942 of games.
  const { stdout } = await rollstep('fit dragon --policy attack --vary dragon.health=20 --target score=0');
  expect(stdout).toMatch(/^20 +0\.1942 +0\.1942 +exact$/m);
  expect(stdout).not.toContain('%');
});
