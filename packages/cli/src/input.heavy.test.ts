import { describe, expect, it } from 'vitest';
import { COIN, commandInFolder } from '../../../test/rollstep.js';
import { glanceAtHeader } from './input/logs.js';

const { rollstep, inProcess, write } = commandInFolder();
const VEILED = COIN.replace('invariants:', 'hidden: { view: () => null, viewEvent: () => null }, invariants:');
let modules = 0;

/** Each has a name of its own, since a process loads a file only once. */
function moduleOf(source) {
  write(`${++modules}.mjs`, source);
  return `${modules}.mjs`;
}

describe("a game's module", () => {
  it.each([
    ["text = { scene: 'A coin.' }", /scene must be a function/],
    ["text = { prompt: () => 'Toss?' }", /prompt must be a string/],
    ["text = { promt: 'Toss?' }", /"promt".*Did you mean prompt/],
    ['text = { events: String }', /"events".*Did you mean event/],
    ["text = { keys: { Up: 'w' } }", /"Up".*Did you mean up/],
    ["text = 'A coin.'", /text must be an object/],
    ["Text = { prompt: 'Toss?' }", /"Text".*Did you mean text/],
    ["polices = { only: () => 'toss' }", /"polices".*Did you mean policies/],
    ["policies = { only: 'toss' }", /policies must be an object of functions/],
    ['secret = () => []', /"secret".*Did you mean secrets/],
  ])('is refused for export const %s', async (declaration, said) => {
    expect(await inProcess(`prove ${moduleOf(`${VEILED} export const ${declaration};`)}`)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(said),
    });
  });

  it('may export names of its own', async () => {
    const own = "export const next = () => 1, test = { a: 1 }, reveal = () => 1, text = { title: 'Coin' };";
    expect(await inProcess(`odds ${moduleOf(COIN + own)}`)).toMatchObject({ code: 0, stderr: '' });
  });

  it.each([
    ['odds', 'ENOENT'],
    ['solve', 'invalid-argument'],
    ['simulate', 'ENOENT'],
  ])('has a broken rule, in %s, if one throws an error with the code %s', async (command, code) => {
    const thrower = `(() => { throw Object.assign(new Error('no coin'), { code: '${code}' }); })()`;
    expect(await inProcess(`${command} ${moduleOf(COIN.replace("dice.chance(1, 2, 'coin')", thrower))}`)).toMatchObject(
      {
        code: 1,
        stderr: expect.stringMatching(/no coin\n\s+at .*\d\.mjs:8:/),
      },
    );
  });
});

it("runs a setting's transform once, on every thread", async () => {
  const tenths = COIN.replace("name: z.string().default('')", 'tenths: z.int().transform((n) => n * 10).prefault(1)');
  const game = moduleOf(
    tenths.replace(
      "{ dice }) => void (state.heads = dice.chance(1, 2, 'coin'))",
      '{ config }) => void (state.heads = config.tenths === 30)',
    ),
  );
  const json = async (line) => JSON.parse((await inProcess(`${line} --games 3 --json`)).stdout);
  expect((await json(`simulate ${game} --set tenths=3`)).meanScores).toEqual([1]);
  expect(await json(`sweep ${game} --vary tenths=2,3 --max-states 0`)).toMatchObject([{ rate: 0 }, { rate: 1 }]);
});

describe('best play that sees a shuffle', () => {
  const game = moduleOf(COIN.replace("dice.chance(1, 2, 'coin')", "dice.shuffle([true, false], 'deck')[0]"));

  it('has a warning in the answer of solve', async () => {
    expect((await inProcess(`solve ${game}`)).stdout).toMatch(/Warning: coin .*shuffle/);
    expect(JSON.parse((await inProcess(`solve ${game} --json`)).stdout).warnings).toEqual([
      expect.stringContaining('shuffle'),
    ]);
  });

  it.each([
    ['simulate GAME --policy best --games 9 --threads 2', ''],
    ['play GAME --seed 1 --bot 0=best', ''],
    ['play GAME --seed 1', '?\n?\n1\n'],
  ])('has one on stderr in %s', async (line, input) => {
    const { code, stderr } = await rollstep(line.replace('GAME', game), input);
    expect([code, stderr.match(/^warning: coin .*shuffle/gm)?.length]).toEqual([0, 1]);
  });
});

it.each(['odds', 'solve', 'prove'])(
  '%s blames a --from state that is off the map, and not the rules',
  async (command) => {
    write('off.json', JSON.stringify({ player: { row: 99, col: 0, health: 5 }, boss: null, creature: null }));
    expect(await inProcess(`${command} dungeon --from off.json`)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^error: off\.json: .*stand on open cells"\.\n$/),
    });
  },
);

it('odds says that the length is unknown where the states ran out', async () => {
  expect((await inProcess('odds dragon --max-states 5')).stdout).toMatch(/^Expected length: unknown/m);
});

describe('--map', () => {
  write('small.txt', '0 0 0\n1 1 0\n0 0 0\n');
  const configOf = async (flags) => {
    const { stdout, stderr } = await inProcess(`simulate dungeon --map small.txt --log-of 0 ${flags}`.trim());
    return { ...JSON.parse(stdout.split('\n')[0]).config, stderr };
  };

  it('moves the default places that are off the map, and says so', async () => {
    expect(await configOf('')).toMatchObject({
      exit: { row: 2, col: 0 },
      stderr: expect.stringMatching(/^small\.txt: The default exit .*\nsmall\.txt: The default boss\.start .*\n$/),
    });
  });

  it('never moves a place that was set', async () => {
    write('exit.json', '{ "exit": { "row": 0, "col": 2 } }');
    expect((await configOf('--config exit.json')).exit).toEqual({ row: 0, col: 2 });
    expect(await inProcess('odds dungeon --map small.txt --set exit.row=18 --set exit.col=19')).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/error: .*exit \(row 18, column 19\) is off the map/),
    });
  });

  it('gives another game the map and nothing else', async () => {
    const game = moduleOf(COIN.replace("name: z.string().default('')", 'map: z.any().default([])'));
    expect(await inProcess(`odds ${game} --map small.txt`)).toMatchObject({ code: 0, stderr: '' });
  });
});

it('glances at a header without parsing what it nests', () => {
  const header = { log: 'rollstep', config: { name: '}"]\\', map: [[0]] }, game: 'a{\\"' };
  expect(glanceAtHeader(`\n ${JSON.stringify(header)}\r\n{}`)).toEqual({ ...header, config: null });
  expect(glanceAtHeader('[{"log":"rollstep"}]')).toBeUndefined();
});
