// A program written against release 1fe8f83, which uses all of its exports. Add to it, but never change it to suit a later build.
import assert from 'node:assert/strict';
import {
  type Algorithm,
  createRng,
  type Definition,
  type Dice,
  type Draw,
  decodeText,
  defineGame,
  derive,
  type ErrorCode,
  type Game,
  type GameTypes,
  isGame,
  type Json,
  type LabelledDraw,
  type Outcome,
  type Overrides,
  type Parsed,
  type Playthrough,
  type Policies,
  type Policy,
  type PolicyContext,
  type Position,
  parseRng,
  type Reading,
  type Reducer,
  type Rng,
  RollstepError,
  readSeed,
  reducer,
  roll,
  type Schema,
  type SetupContext,
  type Snapshot,
  type StepError,
  type StepResult,
  split,
  type Text,
  type Turn,
  type TypesOf,
} from 'rollstep';
import {
  type Advice,
  type BalanceOptions,
  type Bounds,
  type Estimate,
  type EstimateOptions,
  type Evaluation,
  type ExactOptions,
  estimate,
  evaluate,
  type Interval,
  mergeSimulations,
  type Point,
  type Progress,
  type Proof,
  type ProveOptions,
  prove,
  randomPolicy,
  type Sampler,
  type SimulateOptions,
  type Simulation,
  type Solution,
  type SweepOptions,
  simulate,
  simulatedMatch,
  solve,
  sweep,
  type Transition,
  type TreeSearchOptions,
  type TuneOptions,
  type Tuning,
  transitions,
  treeSearch,
  tune,
} from 'rollstep/analysis';
import {
  type Dragon,
  dragon,
  default as dragonDefault,
  init as dragonInit,
  policies as dragonPolicies,
  step as dragonStep,
  text as dragonText,
} from 'rollstep/dragon';
import {
  type Duel,
  duel,
  default as duelDefault,
  init as duelInit,
  policies as duelPolicies,
  step as duelStep,
  text as duelText,
} from 'rollstep/duel';
import {
  type Dungeon,
  dungeon,
  default as dungeonDefault,
  init as dungeonInit,
  policies as dungeonPolicies,
  step as dungeonStep,
  text as dungeonText,
  type MapError,
  type ParsedMap,
  parseMap,
} from 'rollstep/dungeon';
import {
  LOG_LIMITS,
  type LogError,
  type Match,
  type MatchError,
  type MatchResult,
  type Moment,
  play,
  type ReplayActionsOptions,
  type Replayed,
  type ReplayOptions,
  replay,
  replayActions,
  startMatch,
  stateAt,
  timeline,
  undo,
  type Verified,
  verify,
  type WriteLogOptions,
  writeLog,
} from 'rollstep/replay';
import {
  CheckFailure,
  type CheckOptions,
  checkGame,
  checkInit,
  checkStep,
  type LawOptions,
  type PlayOptions,
  playthroughs,
  type Report,
  type StepFacts,
  scriptedInit,
  scriptedStep,
} from 'rollstep/testing';
import * as z from 'zod';
import { asCallback } from './callback.js';

// The engine.
const algorithm: Algorithm = 'xoroshiro';
const rng: Rng = asCallback(createRng, [1, { algorithm }]);
asCallback(split, [rng]);
asCallback(derive, [rng, 'loot']);
const parsed: Parsed<Rng> = asCallback(parseRng, [{ ...rng }]);
assert.deepEqual(parsed, { ok: true, value: rng } satisfies Parsed<Rng>);
assert.equal(asCallback(readSeed, ['12']), 12n);
assert.equal(asCallback(decodeText, [Uint8Array.of(104, 105)]), 'hi');
assert.equal(asCallback(roll, [rng, (dice: Dice) => dice.int(3, 3)])[0], 3);
const code: ErrorCode = new RollstepError('invalid-seed', 'No seed.', { cause: 1 }).code;
assert.equal(code, 'invalid-seed');

type State = { total: number; over: boolean };
type Action = 'roll' | 'stop';
type Config = { goal: number };
const stateSchema: Schema<State> = z.object({ total: z.int(), over: z.boolean() });
const won: Outcome<'won'> = { result: 'won', scores: [1] };

/** Roll a two-sided die, and win by stopping exactly on the goal. */
const rules: Definition<State, Action, number, Config, State, 'won' | 'lost'> = {
  id: 'goal',
  version: 1,
  config: z.object({ goal: z.int().default(2) }),
  state: stateSchema,
  action: z.enum(['roll', 'stop']),
  event: z.int(),
  setup: (_context: SetupContext<Config, number>) => ({ total: 0, over: false }),
  actions: () => ['roll', 'stop'],
  apply(state, action, { dice, emit, config }: Turn<Config, number>) {
    if (action === 'roll') emit((state.total += dice.int(1, 2)));
    state.over = action === 'stop' || state.total > config.goal;
  },
  outcome: ({ total, over }, { goal }) => (over ? (total === goal ? won : { result: 'lost', scores: [0] }) : null),
};
const game = defineGame(rules);
type Goal = TypesOf<typeof game>;
const anyGame: Game = game;
assert.equal(asCallback(isGame, [anyGame]), true);
asCallback(defineGame, [rules as Definition]);
const overrides: Overrides<Config> = { goal: 3 };
assert.equal(asCallback(game.configure, [overrides]).config.goal, 3);

const start: Position<Goal> = asCallback(game.init, [rng]);
const { state } = start;
const stepped: StepResult<Goal> = game.step(state, 'stop', rng);
const refused = game.step(stepped.state, 'stop', rng);
const refusal: StepError | undefined = refused.ok ? undefined : refused.error;
assert.equal(refusal?.code, 'game-over');
const wrapped: typeof game.step = (...args) => game.step(...args);
const passed = (...args: Parameters<typeof game.step>): ReturnType<typeof game.step> => wrapped(...args);
assert.deepEqual(passed(state, 'stop', rng), stepped);
asCallback(game.actions, [state]);
asCallback(game.actor, [state]);
asCallback(game.outcome, [state]);
asCallback(game.view, [state, 0]);
asCallback(game.viewEvents, [[1], 0]);
asCallback(game.parseAction, ['roll']);
asCallback(game.parseState, [state]);

const reduce: Reducer<Goal> = asCallback(reducer<Goal>, [game, rng]);
const snapshot: Snapshot<Goal> = { ...start, error: null };
assert.equal(reduce(snapshot, 'stop').state.over, true);
const quit: Reading<Action> = { kind: 'quit' };
const words: Text<Goal> = { read: (line) => (line === 's' ? { kind: 'play', actions: ['stop'] } : quit) };

// This policy wins on 2, or on 1 and 1: three times in four.
const policy: Policy<Goal> = ({ total }, { config }: PolicyContext<Goal>) => (total < config.goal ? 'roll' : 'stop');
const policies: Policies<Goal> = [policy];
const near = ({ lower, upper }: Bounds, value: number) => assert.ok(lower - 1e-9 <= value && value <= upper + 1e-9);
const loaded: Dice = {
  int: (min) => min,
  chance: () => true,
  weighted: () => 0,
  pick: (items) => items[0]!,
  sum: (count) => count,
  shuffle: (items) => [...items],
};
const context: PolicyContext<Goal> = { actions: ['stop'], dice: loaded, config: game.config, seat: 0 };
assert.equal(asCallback(randomPolicy<Action>, [state, context]), 'stop');

// The three games.
assert.deepEqual([dragonDefault, duelDefault, dungeonDefault], [dragon, duel, dungeon]);
const lair: Dragon['state'] = asCallback(dragonInit, [rng]).state;
const arena: Duel['state'] = asCallback(duelInit, [rng]).state;
const maze: Dungeon['state'] = asCallback(dungeonInit, [rng]).state;
const contextOf = <T extends GameTypes>({ actions, config }: Game<T>, at: T['state']): PolicyContext<T> => ({
  actions: actions(at),
  dice: loaded,
  config,
  seat: 0,
});
const blow = asCallback(dragonPolicies.careful, [lair, contextOf(dragon, lair)]);
const thrust = asCallback(duelPolicies.strengthen, [arena, contextOf(duel, arena)]);
const move = asCallback(dungeonPolicies.shortest, [maze, contextOf(dungeon, maze)]);
assert.ok(asCallback(dragonStep, [lair, blow, rng]).ok);
assert.ok(asCallback(duelStep, [arena, thrust, rng]).ok);
assert.ok(asCallback(dungeonStep, [maze, move, rng]).ok);
for (const read of [dragonText.read ?? assert.fail, duelText.read ?? assert.fail, dungeonText.read ?? assert.fail])
  assert.ok(asCallback<[string], object>(read, ['?']));
const map: ParsedMap = asCallback(parseMap, ['']);
const mapError: MapError = { code: 'no-grid', message: '' };
assert.equal(!map.ok && map.error.code, mapError.code);

// Matches and logs.
const match: Match<Goal> = asCallback(startMatch<Goal>, [game, rng]);
const played: MatchResult<Goal> = asCallback(play<Goal>, [match, 'stop'], true);
const undone = asCallback(undo<Goal>, [played.match]);
assert.deepEqual(asCallback(stateAt<Goal>, [undone.match, 0]), state);
const matchError: MatchError = { code: 'nothing-to-undo', message: '' };
const tooEarly = undo(match);
assert.equal(!tooEarly.ok && tooEarly.error.code, matchError.code);
const draw: Draw = 2;
const labelled: LabelledDraw = { label: 'die', value: draw };
const moments: Moment<Goal>[] = [...asCallback(timeline<Goal>, [played.match, 0])];
moments.push({ step: 2, seat: 0, action: 'roll', draws: [labelled], events: [], state, changes: [] });
assert.equal(moments[1]?.action, 'stop');
const log = asCallback(writeLog, [played.match]);
const writing: WriteLogOptions = { compact: true, after: 1 };
assert.equal(writeLog(played.match, writing), '');
assert.ok(log.length < LOG_LIMITS.characters);
const replaying: ReplayOptions = { anyVersion: true };
const replayed: Replayed<Goal> = replay<Goal>([game], log, replaying);
assert.equal(replayed.match?.state.over, true);
asCallback(replay, [game, log]);
const logError: LogError = { code: 'other-rng', message: '', line: 1 };
const verified: Verified<Goal> = verify<Goal>(game, log, { rng: createRng(2) });
assert.equal(!verified.ok && verified.error.code, logError.code);
assert.ok(asCallback(verify, [game, log, { rng }]).ok);
const listing: ReplayActionsOptions<Goal> = { rng, text: words };
assert.ok(asCallback(replayActions<Goal>, [game, 's\n', listing]).ok);

// Testing.
const facts: StepFacts<Goal> = { before: state, action: 'stop', events: [], after: stepped.state };
const laws: LawOptions<Goal> = {
  stepInvariants: { rises: (step: typeof facts) => step.after.total >= step.before.total },
};
const playing: PlayOptions<Goal> = { policy: policies, maxSteps: 5 };
const checking: CheckOptions<Goal> = { ...laws, ...playing, runs: 3 };
const report: Report = checkGame(game, checking);
assert.equal(report.runs, 3);
asCallback(checkGame<Goal>, [game]);
asCallback(checkInit<Goal>, [game, []]);
asCallback(checkStep<Goal>, [game, state, 'roll', [draw]]);
asCallback(playthroughs<Goal>, [game]);
assert.deepEqual(asCallback(scriptedInit<Goal>, [game, []]).state, state);
assert.equal(asCallback(scriptedStep<Goal>, [game, state, 'roll', [draw]]).state.total, 2);
const playthrough: Playthrough<Goal> = { config: game.config, setup: [], steps: [{ action: 'roll', draws: [draw] }] };
assert.deepEqual(new CheckFailure('It failed.', 'rises', playthrough).steps, playthrough.steps);

// Analysis.
const exact: ExactOptions<Goal> = { tolerance: 1e-9, onProgress: ({ states }: Progress) => states < 100 };
const evaluation: Evaluation<Goal> = asCallback(evaluate<Goal>, [game, policy]);
near(evaluation.results.won, 0.75);
const solution: Solution<Goal> = asCallback(solve<Goal>, [game]);
near(solve(game, exact).score, 0.75);
const advice: Advice<Goal>[] = [...solution.advise(state), { action: 'stop', score: { lower: 0, upper: 0 } }];
assert.equal(advice[0]?.action, 'roll');
const proving: ProveOptions<Goal> = { invariants: { low: ({ total }) => total < 2 } };
const proof: Proof<Goal> = asCallback(prove<Goal>, [game]);
assert.deepEqual([proof.holds, prove(game, proving).holds], [true, false]);
const branches: Transition<Goal>[] = asCallback(transitions<Goal>, [game, state, 'stop']);
assert.deepEqual(branches, [
  { state: stepped.state, probability: 1, fraction: branches[0]!.fraction },
] satisfies typeof branches);
const run: SimulateOptions<Goal> = { policy, rng, games: 20, measures: { total: ({ total }) => total } };
const simulation: Simulation<Goal> = asCallback(simulate<Goal>, [game, run]);
assert.equal(asCallback(mergeSimulations<Goal>, [[simulation]]).games, 20);
assert.ok(asCallback(simulatedMatch<Goal>, [game, 0, run]).state.over);
const sample: Sampler<Goal> = (view) => view;
const searching: TreeSearchOptions<Goal> = { iterations: 5, sample };
asCallback(treeSearch<Goal>, [game]);
assert.equal(simulate(game, { ...run, policy: treeSearch(game, searching) }).cutOff, 0);
const estimating: EstimateOptions<Goal> = { rng, games: 20, policies: [policy] };
const estimates: Estimate<Goal>[] = asCallback(estimate<Goal>, [game, state, estimating]);
assert.equal(estimates[0]?.action, 'roll');
const balance: BalanceOptions<Goal> = { rng, policy, result: 'won' };
const goals: Json[] = [1, 2];
const sweeping: SweepOptions<Goal> = { ...balance, vary: { goal: goals } };
const points: Point[] = await asCallback(sweep<Goal>, [game, sweeping]);
near(points[0]!, 0.5);
const aiming: TuneOptions<Goal> = { ...balance, path: 'goal', min: 1, max: 2, step: 1, target: 0.75 };
const tuning: Tuning = await asCallback(tune<Goal>, [game, aiming]);
assert.equal(tuning.value, 2);

// Values that are built by hand, with the members of this release and no more.
const bounds: Bounds = { lower: 0, upper: 1 };
const interval: Interval = { ...bounds, confidence: 0.95 };
const share = { count: 1, rate: 0.5, interval };
const point: Point = { settings: {}, method: 'exact', rate: 0.5, ...bounds, seen: [] };
export const byHand = {
  progress: { states: 1 } satisfies Progress,
  proof: { holds: true, complete: true, states: 1 } satisfies Proof,
  tuning: { reached: true, value: 1, best: point, points: [point] } satisfies Tuning,
  match: { ...start, game, length: 0 } satisfies Match<Goal>,
  results: [
    { ok: true, match, events: [] },
    { ok: false, match, error: matchError },
  ] satisfies MatchResult<Goal>[],
  replayed: { ok: false, error: logError } satisfies Replayed<Goal>,
  verified: { ok: true, outcome: won, match } satisfies Verified<Goal>,
  stepped: { ...start, ok: false, error: { code: 'game-over', message: '' } } satisfies StepResult<Goal>,
  map: { ok: true, map: [[0]], warnings: [] } satisfies ParsedMap,
  estimate: { action: 'roll', score: 0, interval } satisfies Estimate<Goal>,
  report: { seed: 1, runs: 1, steps: 1, cutOff: 0, results: {}, actions: {}, events: {} } satisfies Report,
  evaluation: {
    results: { won: bounds, lost: bounds },
    score: bounds,
    meanSteps: null,
    converged: false,
    states: 1,
  } satisfies Evaluation<Goal>,
  solution: { score: bounds, converged: false, states: 1, policy, advise: () => advice } satisfies Solution<Goal>,
  simulation: {
    games: 2,
    results: { won: share, lost: share },
    cutOff: 0,
    meanScores: [0.5],
    meanSteps: 1,
    lengths: { 1: 2 },
    measures: { total: { mean: 1, min: 1, max: 1 } },
    run: 'mine',
    ranges: [[0, 2]],
  } satisfies Simulation<Goal>,
  game: {
    id: 'mine',
    version: 1,
    config: game.config,
    seats: 1,
    scoreRange: [0, 1],
    hidden: false,
    configure: game.configure,
    init: game.init,
    step: (at, action, from) => game.step(at, action, from),
    actions: game.actions,
    outcome: game.outcome,
    actor: game.actor,
    view: game.view,
    viewEvents: game.viewEvents,
    parseAction: game.parseAction,
    parseState: game.parseState,
  } satisfies Game<Goal>,
};
export interface NamedDice extends Dice {
  readonly name: string;
}

assert.equal(mergeSimulations([byHand.simulation]).games, 2);
assert.equal(reducer<Goal>(byHand.game, rng)(undefined, 'stop').state.over, true);

// Functions that are bound or instantiated, as the compiler sees them.
assert.equal([rng].map(startMatch.bind(null, dragon))[0]?.length, 0);
assert.equal(
  Array.from([rng], dragon.step.bind(undefined, lair, blow))[0]?.state.player.health,
  dragon.step(lair, blow, rng).state.player.health,
);
assert.equal([[2, 3, 3, 3]].map(scriptedStep.bind(null, dragon, lair, { type: 'attack' } as const)).length, 1);
assert.ok([{ rng }].map(verify.bind(null, game, log))[0]?.ok);
const verifyGoal = verify<Goal>;
const again: ReturnType<typeof replay<Goal>> = replay(...([game, log] satisfies Parameters<typeof replay<Goal>>));
assert.equal(again.match?.state.total, 0);
assert.ok(verifyGoal(game, log, { rng }).ok);

// Arguments that a function did not ask for.
for (const extra of [0, null, 'label', true, []]) {
  assert.deepEqual(Reflect.apply(game.step, null, [state, 'stop', rng, extra]), stepped);
  assert.equal(Reflect.apply(startMatch, null, [game, rng, extra]).length, 0);
  assert.equal(Reflect.apply(scriptedStep, null, [game, state, 'roll', [2], extra]).state.total, 2);
}
assert.ok(Array.from([played.match, played.match], undo as (match: Match) => MatchResult).every(({ ok }) => ok));

// A context is the policy's own, to freeze, clone or keep, whether or not the game has `refuse`.
for (const each of [game, defineGame({ ...rules, refuse: () => undefined })]) {
  const kept: PolicyContext<Goal>[] = [];
  const habits: Policy<Goal>[] = [
    (view, given) => randomPolicy(view, Object.freeze(given)),
    (_view, { actions, dice }) => dice.pick(Object.freeze(actions)),
    (_view, { dice, ...rest }) => {
      const index = dice.int(0, 1);
      return structuredClone(rest).actions[index]!;
    },
    (view, given) => randomPolicy(view, kept[kept.push(given) - 1]!),
  ];
  const plain = simulate(each, { ...run, policy: randomPolicy });
  for (const habit of habits) {
    assert.deepEqual(simulate(each, { ...run, policy: habit }).lengths, plain.lengths);
    // Random play reaches the goal with a chance of 1/4 + 1/16, and stops there half of the time.
    near(evaluate(each, habit).score, 5 / 32);
    assert.equal(checkGame(each, { policy: habit, runs: 3 }).runs, 3);
  }
  assert.equal(new Set(kept).size, kept.length);
  for (const { actions } of kept) assert.deepEqual(actions, ['roll', 'stop']);
}
