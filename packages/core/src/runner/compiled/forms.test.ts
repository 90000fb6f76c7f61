// The compiled form against the generic one, on trees that follow a random schema for a while and then stray from it.

import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import * as z from 'zod';
import { toy } from '../../../../../test/known-games.js';
import { root } from '../../../../../test/run.js';
import { definitionOf } from '../../../../../test/variant.js';
import { simulate } from '../../analysis/index.js';
import { createRng } from '../../index.js';
import { copy } from '../../json/copy.js';
import { Codec } from '../codec.js';
import { compileOperations } from '../runner.js';
import { takeEqual } from './take.js';

/** The functions that take any tree as it comes, and that the compiled form falls back on. */
const GENERIC = { copy: { run: copy }, takeAction: { run: takeEqual }, createCodec: () => new Codec() };

const key = fc.constantFrom(
  'a',
  'b',
  'a b',
  "'); x",
  '"]; throw 1; //',
  '${x}',
  '\u2028',
  '\\',
  'constructor',
  'toString',
  'length',
  '0',
  '7',
  '',
  '__proto__',
);
const leaf = fc.constantFrom(0, -0, 1, -1, 0.5, 2 ** 28, -(2 ** 28), 2 ** 53, 'a', '', '1', true, false, null);
const recordOf = (entries) =>
  fc
    .tuple(...entries.map(([, value]) => value))
    .map((values) => Object.fromEntries(values.map((value, at) => [entries[at][0], value])));

/** A schema, as the generator of its values. */
const { schema } = fc.letrec((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.constant(leaf),
    fc.array(fc.tuple(key, tie('schema')), { maxLength: 4 }).map(recordOf),
    fc.array(fc.tuple(key, tie('schema')), { minLength: 1, maxLength: 3 }).map(recordOf),
    tie('schema').map((item) => fc.array(item, { maxLength: 3 })),
    fc.tuple(tie('schema'), tie('schema')).map((options) => fc.oneof(...options)),
  ),
}));

/** The tree with one object changed: a key more or fewer, an undefined value, or its keys in another order. */
function strayed(tree, turn) {
  if (typeof tree !== 'object' || tree === null) return turn % 2 ? { extra: [turn] } : tree;
  if (Array.isArray(tree)) return tree.map((item) => strayed(item, turn + 1));
  const entries = Object.entries(tree);
  const ways = [
    [...entries, ['extra', { n: 0.5 }]],
    entries.slice(1),
    entries.map(([name, value], at) => [name, at === 0 ? undefined : value]),
    [...entries].reverse(),
    entries.map(([name, value]) => [name, strayed(value, turn >> 1)]),
  ];
  return Object.fromEntries(ways[turn % ways.length]);
}

/** With the order of its keys, the sign of its zeros and its prototypes. */
const spelt = (tree) =>
  typeof tree === 'object' && tree !== null
    ? [
        Array.isArray(tree),
        Object.getPrototypeOf(tree) === Object.prototype,
        Object.entries(tree).map(([name, value]) => [name, spelt(value)]),
      ]
    : tree;
const objectsIn = (tree) =>
  typeof tree === 'object' && tree !== null ? [tree, ...Object.values(tree).flatMap(objectsIn)] : [];

function answersOf(form, trees) {
  const codec = form.createCodec();
  return trees.map((tree, at) => {
    const copied = form.copy.run(tree);
    codec.encode(tree);
    return {
      copy: spelt(copied),
      shared: objectsIn(copied).filter((object) => objectsIn(tree).includes(object)),
      words: codec.words.slice(0, codec.length).join(),
      decoded: spelt(codec.decode(codec.words, 0)),
      taken: [trees[at >> 1], tree].map((wanted) => spelt(form.takeAction.run(trees.slice(at - 3, at + 1), wanted))),
    };
  });
}

it('copies, packs and finds as the generic form does', () => {
  const generated = vi.spyOn(globalThis, 'Function');
  const treesOf = (values) => fc.array(values, { minLength: 90, maxLength: 90 });
  fc.assert(
    fc.property(schema.chain(treesOf), (fitting) => {
      const trees = fitting.map((tree, at) => (at > 40 && at % 2 ? strayed(tree, at >> 1) : tree));
      expect(answersOf(compileOperations({}), trees)).toEqual(answersOf(GENERIC, trees));
    }),
    { seed: 1, numRuns: 60, endOnFailure: true },
  );
  expect(generated.mock.calls.length).toBeGreaterThan(100);
  generated.mockRestore();
});

describe('the compiled playout', () => {
  const late = (rules) => {
    let games = 0;
    const sound = toy(null, { setup: () => ({ game: games++ }), apply: (state) => void (state.end = 'won') });
    const mixed = Object.entries(rules).map(([name, broken]) => [
      name,
      (state, ...rest) => (state.game === 50 ? broken : (definitionOf(sound)[name] ?? (() => 0)))(state, ...rest),
    ]);
    return toy(null, { ...definitionOf(sound), ...Object.fromEntries(mixed) });
  };

  it.each([
    [{ actor: () => 0.5 }, /step 1: .*actor must return a seat/],
    [{ actions: () => [] }, /no outcome and no action/],
    [{ actions: () => ['stop'] }, /chose "go"/],
    [{ apply: () => 1 }, /return nothing/],
    [{ outcome: () => undefined }, /outcome must return null/],
    [{ outcome: () => ({ result: 'won', scores: [2] }) }, /from 0 to 1/],
  ])('names a rule that breaks late in a run: %#', (rules, message) => {
    expect(() => simulate(late(rules), { policy: () => 'go', rng: createRng(1), games: 60 })).toThrow(message);
  });

  it("generates no code once the app has set zod's jitless", () => {
    const generated = vi.spyOn(globalThis, 'Function');
    const run = () => simulate(late({}), { policy: () => 'go', rng: createRng(1), games: 60 });
    const { jitless } = z.config();
    z.config({ jitless: true });
    onTestFinished(() => void z.config({ jitless }));
    const generic = run();
    expect(generated).not.toHaveBeenCalled();

    z.config({ jitless });
    expect(run()).toEqual(generic);
    expect(generated).toHaveBeenCalled();
  });

  it('gives the same games where code generation is forbidden, and those of the first release', () => {
    const program = `
      import { createRng } from 'rollstep';
      import { randomPolicy, simulate, solve } from 'rollstep/analysis';
      import { dragon, policies } from 'rollstep/dragon';
      const runs = [policies.attack, randomPolicy].map((policy) => simulate(dragon, { policy, games: 2000, rng: createRng(1) }));
      console.log(JSON.stringify([runs.map(({ results, meanSteps }) => [results.won.count, meanSteps]), runs, solve(dragon).score]));`;
    const [compiled, generic] = [[], ['--disallow-code-generation-from-strings']].map((flags) =>
      JSON.parse(
        execFileSync(process.execPath, [...flags, '--input-type=module', '-e', program], {
          cwd: root,
          encoding: 'utf8',
        }),
      ),
    );
    expect(compiled).toEqual(generic);
    expect(compiled[0]).toEqual([
      [398, 5.4095],
      [934, 17.492],
    ]);
  });
});
