// A program written against release 4840c20, which uses all of its exports. Add to it, but never change it to suit a later build.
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
  type Migration,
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
  type SeatStepResult,
  type SeenMoment,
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
  type BestResponse,
  type BestResponseOptions,
  type Bounds,
  bestResponse,
  type CompareOptions,
  type Comparison,
  compare,
  type Distribution,
  type DistributionOptions,
  distribution,
  type Effect,
  type Equilibrium,
  type EquilibriumOptions,
  type Estimate,
  type EstimateOptions,
  type EvaluateOptions,
  type Evaluation,
  type ExactOptions,
  equilibrium,
  estimate,
  evaluate,
  type Fit,
  type FitOptions,
  fit,
  type Interval,
  mergeSimulations,
  type Point,
  type Progress,
  type Proof,
  type ProveOptions,
  prove,
  randomPolicy,
  type Sampler,
  type SensitivityOptions,
  type SimulateOptions,
  type Simulation,
  type Solution,
  type SolveOptions,
  type SweepOptions,
  sensitivity,
  simulate,
  simulatedMatch,
  solve,
  strategyPolicy,
  sweep,
  type Transition,
  type TreeSearchOptions,
  type Trial,
  type TuneOptions,
  type Tuning,
  transitions,
  treeSearch,
  tune,
  type VisitsOptions,
  visits,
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
  fitPlaces,
  type MapError,
  type ParsedMap,
  parseMap,
} from 'rollstep/dungeon';
import {
  choose,
  LOG_LIMITS,
  type Loaded,
  type LogError,
  loadMatch,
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
  type SaveError,
  saveMatch,
  startMatch,
  stateAt,
  timeline,
  undo,
  type Verified,
  verify,
  viewTimeline,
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
const wrapped: typeof game.step = game.step;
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
  pool: () => [1],
  take: (pile) => pile.pop()!,
  deal: (pile, count) => pile.splice(0, count),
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
assert.ok(asCallback(dragonStep, [lair, blow, rng, {}] as never).ok);
assert.ok(asCallback(duelStep, [arena, thrust, rng, {}] as never).ok);
assert.ok(asCallback(dungeonStep, [maze, move, rng, {}] as never).ok);
for (const read of [dragonText.read ?? assert.fail, duelText.read ?? assert.fail, dungeonText.read ?? assert.fail])
  assert.ok(asCallback<[string], object>(read, ['?']));
const map: ParsedMap = asCallback(parseMap, ['']);
const mapError: MapError = { code: 'no-grid', message: '' };
assert.equal(!map.ok && map.error.code, mapError.code);

// Matches and logs.
const match: Match<Goal> = asCallback(startMatch<Goal>, [game, rng, { from: undefined }]);
const played: MatchResult<Goal> = asCallback(play<Goal>, [match, 'stop'], true);
const undone = asCallback(undo<Goal>, [played.match], true);
assert.deepEqual(asCallback(stateAt<Goal>, [undone.match, 0]), state);
const matchError: MatchError = { code: 'nothing-to-undo', message: '' };
const tooEarly = undo(match);
assert.equal(!tooEarly.ok && tooEarly.error.code, matchError.code);
const draw: Draw = 2;
const labelled: LabelledDraw = { label: 'die', value: draw };
const moments: Moment<Goal>[] = [...asCallback(timeline<Goal>, [played.match, 0])];
moments.push({ step: 2, seat: 0, action: 'roll', draws: [labelled], events: [], state, changes: [] });
assert.equal(moments[1]?.action, 'stop');
const log = asCallback(writeLog, [played.match], true);
const writing: WriteLogOptions = { compact: true, after: 1 };
assert.equal(writeLog(played.match, writing), '');
assert.ok(log.length < LOG_LIMITS.characters);
const replaying: ReplayOptions = { anyVersion: true };
const replayed: Replayed<Goal> = replay<Goal>([game], log, replaying);
assert.equal(replayed.match?.state.over, true);
asCallback(replay, [game, log], true);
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
asCallback(checkGame<Goal>, [game, checking]);
asCallback(checkInit<Goal>, [game, [], laws]);
asCallback(checkStep<Goal>, [game, state, 'roll', [draw], laws]);
asCallback(playthroughs<Goal>, [game, playing]);
assert.deepEqual(asCallback(scriptedInit<Goal>, [game, []]).state, state);
assert.equal(asCallback(scriptedStep<Goal>, [game, state, 'roll', [draw], { seat: 0 }]).state.total, 2);
const playthrough: Playthrough<Goal> = { config: game.config, setup: [], steps: [{ action: 'roll', draws: [draw] }] };
assert.deepEqual(new CheckFailure('It failed.', 'rises', playthrough).steps, playthrough.steps);

// Analysis.
const exact: ExactOptions<Goal> = { tolerance: 1e-9, onProgress: ({ states }: Progress) => states < 100 };
const evaluation: Evaluation<Goal> = asCallback(evaluate<Goal>, [game, policy, exact]);
near(evaluation.results.won, 0.75);
const solution: Solution<Goal> = asCallback(solve<Goal>, [game, exact]);
near(solve(game, exact).score, 0.75);
const advice: Advice<Goal>[] = [...solution.advise(state), { action: 'stop', score: { lower: 0, upper: 0 } }];
assert.equal(advice[0]?.action, 'roll');
const proving: ProveOptions<Goal> = { invariants: { low: ({ total }) => total < 2 } };
const proof: Proof<Goal> = asCallback(prove<Goal>, [game, exact]);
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
asCallback(treeSearch<Goal>, [game, searching]);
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
  estimate: { action: 'roll', score: 0, interval, cutOff: 0 } satisfies Estimate<Goal>,
  report: {
    seed: 1,
    runs: 1,
    steps: 1,
    cutOff: 0,
    results: {},
    actions: {},
    events: {},
    unchecked: [],
    warnings: [],
  } satisfies Report,
  evaluation: {
    results: { won: bounds, lost: bounds },
    score: bounds,
    meanSteps: null,
    converged: false,
    states: 1,
    warnings: [],
  } satisfies Evaluation<Goal>,
  solution: {
    score: bounds,
    converged: false,
    states: 1,
    policy,
    advise: () => advice,
    warnings: [],
    decisions: () => [],
  } satisfies Solution<Goal>,
  simulation: {
    games: 2,
    results: { won: share, lost: share },
    cutOff: 0,
    meanScores: [0.5],
    meanSteps: 1,
    lengths: { 1: 2 },
    measures: { total: { mean: 1, min: 1, max: 1, interval, squares: 0 } },
    run: 'mine',
    ranges: [[0, 2]],
    groups: {},
    scoreIntervals: null,
    scoreSquares: null,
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
    step: game.step,
    actions: game.actions,
    outcome: game.outcome,
    actor: game.actor,
    view: game.view,
    viewEvents: game.viewEvents,
    parseAction: game.parseAction,
    parseState: game.parseState,
    actors: game.actors,
    actionsOf: game.actionsOf,
    anytime: game.anytime,
  } satisfies Game<Goal>,
};
export interface NamedDice extends Dice {
  readonly name: string;
}

// Members that this release added are never undefined, and fit where they are required.
export const read = (dice: NamedDice, a: Estimate, b: Report, c: Evaluation, d: Solution, e: Simulation, f: Game) => {
  const required: [Required<Dice>, { cutOff: number }, { warnings: readonly string[] }[], Required<Game>] = [
    dice,
    a,
    [b, c, d],
    f,
  ];
  const counts = [dice.pool(1, 2).map((face) => face + 1).length, dice.take([1]), dice.deal([1], 1).length, a.cutOff];
  const more = [b.unchecked.length, [...d.decisions()].length, Object.keys(e.groups).length, f.actors(0).length];
  const spread: (readonly unknown[] | number | null)[] = [e.scoreIntervals, e.scoreSquares, e.measures.total!.squares];
  return [required, counts satisfies number[], more, spread];
};
export const told: [keyof GameTypes, GameTypes['seenEvent']] = ['seenEvent', 1];
// @ts-expect-error: a match starts from a state of its own game
export const misfit = () => startMatch(game, rng, { from: { total: 'none' } });
export const seatless: typeof game.step = (
  at: State,
  action: Action,
  from: Rng,
  _options?: { seat?: number | undefined },
) => game.step(at, action, from);
export const seated: (at: State, action: Action, from: Rng, options: { seat: number }) => SeatStepResult<Goal> =
  game.step;
export const resumed = <T extends GameTypes>(of: Game<T>, from: T['state']): Match<T> => startMatch(of, rng, { from });
// @ts-expect-error: a misspelt option
export const misspelt = () => game.step(state, 'stop', rng, { sit: 0 });

// Seats, saves and secrets. In matching pennies, both seats show a coin at once, and seat 0 wins if they match.
const migration: Migration = (saved) => saved;
const pennies = defineGame({
  id: 'pennies',
  version: 2,
  seats: 2,
  state: z.array(z.int()),
  action: z.int(),
  event: z.int(),
  setup: () => [0, 0],
  actors: (coins) => [0, 1].filter((seat) => coins[seat] === 0),
  actions: (coins, _config, seat = 0) => (coins[seat] ? [] : [1, 2]),
  apply: (coins, coin, { seat }) => void (coins[seat] = coin),
  outcome: ([a, b]) => (a && b ? { result: 'shown', scores: a === b ? [1, 0] : [0, 1] } : null),
  hidden: { view: (coins, seat) => (seat === null ? 0 : coins[seat]!), viewEvent: () => 'clink' },
  migrate: { 1: migration },
});
export const explicit = defineGame<State, Action, 'clink', State, Action, string, number, Config, State>({
  ...rules,
  actions: () => ['stop'],
  anytime: () => [],
  hidden: { view: (at) => at, viewEvent: () => 'clink' },
});
type Pennies = TypesOf<typeof pennies>;
assert.deepEqual(asCallback(pennies.actors, [[0, 0]]), [0, 1]);
assert.deepEqual(asCallback(pennies.actionsOf, [[1, 0], 1]), [1, 2]);
assert.deepEqual(asCallback(pennies.anytime, [[0, 0], 1]), []);
const twice = pennies.step([1, 0], 1, rng, { seat: 0 });
assert.ok(!twice.ok && twice.error.code === 'not-your-turn');
export const outOfTurn: SeatStepResult<Goal> = { ...start, ok: false, error: { code: 'not-your-turn', message: '' } };
const table = play(startMatch(pennies, rng, { from: [0, 0] }), 2, { seat: 1 }).match;
const seen: SeenMoment<Pennies>[] = [...asCallback(viewTimeline<Pennies>, [table, 0, 0])];
assert.deepEqual(seen[1], { step: 1, seat: 1, action: null, events: [], view: 0 } satisfies SeenMoment<Pennies>);
assert.equal(asCallback(choose<Goal>, [match, policy, rng, { seat: 0 }]), 'roll');
const opened: Loaded<Pennies> = asCallback(loadMatch<Pennies>, [pennies, asCallback(saveMatch, [table])]);
assert.deepEqual(opened.ok && opened.match.state, [0, 2]);
const saveError: SaveError = { code: 'other-game', message: '' };
const foreign = loadMatch(game, saveMatch(table));
assert.equal(!foreign.ok && foreign.error.code, saveError.code);
assert.deepEqual(asCallback(fitPlaces, [{}, dungeon.config]).notes, []);
const either = replay<typeof game | typeof pennies>([game, pennies], log);
assert.deepEqual(either.match?.state satisfies State | number[] | undefined, stepped.state);
export const verifyAny = <G extends Game>(any: G) => verify<G>(any, log, { rng });

// A copy of a context has its history.
const remembering: Policy<Goal> = (_view, { dice: _dice, ...rest }) => (rest.history!().length < 2 ? 'roll' : 'stop');
assert.deepEqual(simulate(game, { ...run, policy: remembering }).lengths, { 2: 20 });

// The newer tools of analysis.
const inFractions: EvaluateOptions<Goal> = { fractions: true };
assert.equal(evaluate(game, policy, inFractions).fractions?.score, '3/4');
const solving: SolveOptions<Goal> = { fractions: true, baseline: policy };
assert.equal(solve(game, solving).fraction, '3/4');
const mixing: EquilibriumOptions = { tolerance: 0.01 };
const mixed: Equilibrium<Pennies> = asCallback(equilibrium<Pennies>, [pennies, mixing]);
near(mixed.score, 0.5);
const mixer = asCallback(strategyPolicy<Pennies>, [pennies, mixed.strategy()]);
const responding: BestResponseOptions<Pennies> = { seat: 0 };
const response: BestResponse<Pennies> = asCallback(bestResponse<Pennies>, [pennies, () => 1, responding]);
near(response.score, 1);
const comparing: CompareOptions<Pennies> = { policies: [mixer, () => 1], games: 4, rng };
const comparison: Comparison = asCallback(compare<Pennies>, [pennies, comparing]);
assert.equal(comparison.cutOff, 0);
const ofTotal: DistributionOptions<Goal> & VisitsOptions<Goal> = { of: ({ total }) => total };
const totals: Distribution = asCallback(distribution<Goal>, [game, policy, ofTotal]);
assert.equal(totals.mean, 2.25);
assert.ok(asCallback(visits<Goal>, [game, policy, ofTotal]).converged);
const fitting: FitOptions<Goal> = { rng, policy, vary: { goal: goals }, targets: { score: 0.5 } };
const fitted: Fit = await asCallback(fit<Goal>, [game, fitting]);
assert.deepEqual(fitted.settings, { goal: 1 });
const probing: SensitivityOptions<Goal> = { ...balance, onProgress: undefined, paths: ['goal'] };
const effects: Effect[] = await asCallback(sensitivity<Goal>, [game, probing]);
assert.equal(effects[0]?.path, 'goal');

const trial: Trial = { settings: {}, method: 'exact', seen: [], figures: [], loss: 0, cutOff: 0 };
export const newByHand = {
  loaded: { ok: false, error: saveError } satisfies Loaded,
  response: { score: bounds, converged: true, policy } satisfies BestResponse<Goal>,
  mixed: {
    score: bounds,
    converged: true,
    infoSets: 1,
    iterations: 1,
    warnings: [],
    policy,
    strategy: () => null,
  } satisfies Equilibrium<Goal>,
  comparison: {
    scores: [0, 1],
    difference: { ...interval, mean: 0 },
    games: 1,
    arrangements: 1,
    cutOff: 0,
  } satisfies Comparison,
  totals: { values: [], missing: 1, mean: null, converged: false } satisfies Distribution,
  fitted: {
    reached: true,
    settings: {},
    best: trial,
    points: [],
    refused: [],
    combinations: 1,
    exhaustive: true,
  } satisfies Fit,
  effect: { path: 'goal', value: 1, effect: 0, ...bounds, method: 'exact', points: [] } satisfies Effect,
};
