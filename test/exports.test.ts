import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { root } from './run.js';

const read = (path) => readFileSync(join(root, path), 'utf8');
const [workspace, core, cli, host] = ['.', 'packages/core', 'packages/cli', 'packages/host'].map((folder) =>
  JSON.parse(read(`${folder}/package.json`)),
);

// What is exported stays for good. Add to these lists; never take from them.
const EXPORTS = {
  '.': {
    values: 'RollstepError createRng decodeText defineGame derive isGame parseRng readSeed reducer roll split',
    types: `Algorithm Definition Dice Draw ErrorCode Game GameTypes Json LabelledDraw Migration Outcome Overrides Parsed Playthrough
      Policies Policy PolicyContext Position Reading Reducer Rng Schema SeatStepResult SeenMoment SetupContext Snapshot StepError StepResult Text Turn TypesOf`,
  },
  './dragon': { values: 'default dragon init policies step text', types: 'Dragon' },
  './dungeon': {
    values: 'default dungeon fitPlaces init parseMap policies step text',
    types: 'Dungeon MapError ParsedMap',
  },
  './duel': { values: 'default duel init policies step text', types: 'Duel' },
  './host': { values: 'createHost memoryStore postgresStore sqliteStore', types: 'Host HostOptions Store' },
  './client': { values: 'HostError connect', types: 'Client ConnectOptions Listing Snapshot Table Ticket' },
  './script': { values: 'defineScript', types: 'Script ScriptContext Zone' },
  './replay': {
    values:
      'LOG_LIMITS choose loadMatch play replay replayActions saveMatch startMatch stateAt timeline undo verify viewTimeline writeLog',
    types:
      'Loaded LogError Match MatchError MatchResult Moment ReplayActionsOptions ReplayOptions Replayed SaveError Verified WriteLogOptions',
  },
  './testing': {
    values: 'CheckFailure checkGame checkInit checkStep playthroughs scriptedInit scriptedStep',
    types: 'CheckOptions LawOptions PlayOptions Report StepFacts',
  },
  './analysis': {
    values:
      'bestResponse compare distribution equilibrium estimate evaluate fit mergeSimulations prove randomPolicy sensitivity simulate simulatedMatch solve strategyPolicy sweep train trainedPolicy transitions treeSearch tune visits',
    types: `Advice BalanceOptions BestResponse BestResponseOptions Bounds CompareOptions Comparison Distribution DistributionOptions Effect Equilibrium EquilibriumOptions Estimate EstimateOptions EvaluateOptions Evaluation ExactOptions Fit FitOptions Interval Point Progress Proof ProveOptions
      Sampler SensitivityOptions SimulateOptions Simulation Solution SolveOptions SweepOptions Training TrainOptions Transition TreeSearchOptions Trial TuneOptions Tuning VisitsOptions`,
  },
};

it.each(Object.keys(core.exports).filter((path) => !['./package.json', './internal'].includes(path)))(
  '%s exports what is pinned',
  async (path) => {
    const [values, types] = [EXPORTS[path].values, EXPORTS[path].types].map((names) => names.split(/\s+/));
    expect(Object.keys(await import(join('rollstep', path))).toSorted()).toEqual(values);

    const lists = read(workspace.exports[path].types).matchAll(/^export (type )?\{(.*?)\}/gms);
    const declared = [...lists].flatMap(
      ([, allTypes, names]) => names.match(allTypes ? /\w+/g : /(?<=type )\w+/g) ?? [],
    );
    expect(new Set(declared)).toEqual(new Set(types));
  },
);

const filesIn = (folder, pattern) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, file));

it('no declaration holds `any`', () => {
  const code = (file) => read(file).replace(/\/\*.*?\*\/|'.*?'|".*?"/gs, '');
  const files = ['core', 'host'].flatMap((name) => filesIn(`packages/${name}/dist`, /\.d\.ts$/));
  expect(files).toContain('packages/core/dist/index.d.ts');
  expect(files.filter((file) => /\bany\b/.test(code(file)))).toEqual([]);
});

it('the root, which a git URL installs, mirrors the three packages', () => {
  expect(Object.keys(core.dependencies)).toEqual(['immer', 'pure-rand', 'zod']);
  expect(workspace.dependencies).toEqual({ ...core.dependencies, ...cli.dependencies, ...host.dependencies });
  expect(workspace.optionalDependencies).toEqual(host.optionalDependencies);
  expect({ ...workspace.peerDependencies, rollstep: `^${core.version}` }).toEqual(host.peerDependencies);
  const within = (name, paths) => JSON.parse(JSON.stringify(paths).replaceAll('./dist/', `./packages/${name}/dist/`));
  expect(workspace.exports).toEqual({
    ...within('core', core.exports),
    ...within('host', { './host': host.exports['.'], './client': host.exports['./client'] }),
  });
  expect(Object.keys(workspace.exports)).toEqual(Object.keys(core.exports));
  expect(new Set([workspace.version, cli.version, host.version])).toEqual(new Set([core.version]));
});

it('the lock file names no registry', () => {
  const sources = Object.values(JSON.parse(read('package-lock.json')).packages).map(({ resolved }) => resolved ?? '');
  expect(sources.filter((source) => source.includes('://'))).toEqual([]);
});
