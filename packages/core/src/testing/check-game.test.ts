import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import liarsDice, { secrets } from '../../../../examples/liars-dice.js';
import pig from '../../../../examples/pig.js';
import { after, noDeadStrike, undead } from '../../../../test/dragon-bugs.js';
import { failureOf, runPasted } from '../../../../test/kit-failures.js';
import { variant } from '../../../../test/variant.js';
import { dragon } from '../games/dragon/index.js';
import { duel } from '../games/duel/index.js';
import { CheckFailure, checkGame, scriptedInit, scriptedStep } from './index.js';

const dragonWith = (change) => variant(dragon, () => change);
const hiding = (change) => variant(liarsDice, ({ hidden }) => ({ hidden: { ...hidden, ...change } }));

let rounds = 0;
const BUGS = [
  [
    "the game's invariant",
    after((state, _, { type }) => type === 'heal' && state.dragon.health++),
    'the dragon never gains health',
  ],
  ["a caller's invariant", dragon, 'under 40', { invariants: { 'under 40': ({ player }) => player.health < 40 } }],
  ["a caller's invariant over a step", undead, 'a dead dragon does not strike', noDeadStrike],
  [
    'a one-in-a-million branch',
    after((state, { dice }) => dice.chance(1, 1e6) && (state.dragon.health = 99)),
    'the dragon never gains health',
  ],
  ['a rare Math.random', after((state) => Math.random() < 1e-6 && state.player.health++), 'a step is deterministic'],
  ['Date.now', after((state) => (state.player.health += Date.now() % 2)), 'a step is deterministic'],
  ['the day of the week', after((state) => (state.player.health += new Date().getDay())), 'a step is deterministic'],
  ['module state', after((state) => (state.player.health += rounds++ % 2)), 'a step is deterministic'],
  [
    'actions at random',
    dragonWith({ actions: () => [{ type: Math.random() < 0.5 ? 'heal' : 'attack' }] }),
    'a step is deterministic',
  ],
  ['a changed config', after((_, { config }) => config.dragon.claw.max++), 'a step leaves its inputs alone'],
  [
    'an outcome that changes the state',
    dragonWith({ outcome: (state) => Object.assign(state.player, { health: 1 }).outcome ?? null }),
    'a step leaves its inputs alone',
  ],
  ['NaN', after((state) => state.dragon.health < 5 && (state.player.health = NaN)), 'states and events are JSON trees'],
  [
    'undefined',
    after((_, { emit }) => emit({ type: 'player-healed', amount: undefined })),
    'states and events are JSON trees',
  ],
  ['a Set', after((state) => (state.seen = new Set())), 'states and events are JSON trees'],
  [
    'half a point',
    after((state) => state.player.health > 20 && (state.player.health /= 2)),
    'states and events fit their schemas',
  ],
  ['a misspelt event', after((_, { emit }) => emit({ type: 'dragon-lauhged' })), 'states and events fit their schemas'],
  ['a throw', after((state) => state.player.health === 1 && state.shield.use()), 'no rule throws'],
  ['an empty range', after((state, { dice }) => dice.int(1, state.dragon.health)), 'no rule throws'],
  [
    'a dead end',
    dragonWith({ actions: ({ player }) => (player.health < 3 ? [] : [{ type: 'wait' }]) }),
    'an unfinished game has a legal action',
  ],
  [
    'a listed action refused',
    dragonWith({ refuse: ({ player }) => (player.health > 15 ? 'No.' : undefined) }),
    'every listed action is accepted',
  ],
  [
    'a listed action misspelt',
    dragonWith({ actions: () => [{ type: 'attack' }, { type: 'hael' }] }),
    'every listed action is accepted',
  ],
  ['any action at all', dragonWith({ action: z.any(), refuse: () => undefined }), 'junk is refused'],
  ['a score out of range', dragonWith({ scoreRange: [0, 0.5] }), 'scores are one a seat and within range'],
  ['a missing score', dragonWith({ seats: 2 }), 'scores are one a seat and within range'],
  ['a third seat', variant(pig, () => ({ actor: ({ seat, turn }) => seat + Number(turn > 9) })), 'the actor is a seat'],
  [
    'a key that forgets poison',
    variant(duel, () => ({ key: ({ player, opponent }) => [{ ...player, poison: null }, opponent] })),
    'states with the same key behave the same',
  ],
  [
    'a rule that asks for a draft',
    after((state) => state[Symbol.for('immer-state')] && state.player.health++),
    'the two runners agree',
  ],
  [
    'a transformed action',
    dragonWith({ action: z.object({ type: z.string().transform((type) => type.toUpperCase()) }) }),
    'the two runners agree',
  ],
  [
    'a config that is transformed differently each time',
    variant(pig, () => ({
      config: z.object({
        goal: z
          .int()
          .default(5)
          .transform((goal) => goal + Math.random()),
      }),
    })),
    "a game's log replays",
  ],
  [
    'a view that sums all hands',
    hiding({ view: ({ hands }) => hands.flat().reduce((a, b) => a + b) }),
    "no seat sees another seat's secrets",
    { secrets },
  ],
  ['a deal told to all', hiding({ viewEvent: (event) => event }), "no seat sees another seat's secrets", { secrets }],
  [
    'a bid that tells of the hand',
    variant(liarsDice, ({ apply }) => ({
      event: undefined,
      apply: (state, action, turn) =>
        apply(state, action, { ...turn, emit: (event) => turn.emit({ ...event, tell: state.hands[turn.seat][0] }) }),
    })),
    "no seat sees another seat's secrets",
    { secrets },
  ],
];

describe('a planted bug is found with the default options', () => {
  it.each(BUGS)('%s, and its regression test fails too', (_, game, law, options) => {
    const failure = failureOf(game, options);
    expect(failure).toBeInstanceOf(CheckFailure);
    expect(failure.law).toBe(law);
    expect(failure.message).toContain(JSON.stringify(law));
    expect(failure.message).toContain('seed 1');
    // A failure to replay is not shrunk, and has no regression test.
    if (law === "a game's log replays") return;
    expect(() => runPasted(failure, game, options)).toThrow(expect.objectContaining({ law }));
  });

  it('with the path of what is not JSON', () => {
    const messages = ['NaN', 'undefined', 'a Set'].map(
      (name) => failureOf(BUGS.find(([bug]) => bug === name)[1]).message,
    );
    expect(messages[0]).toContain('state.player.health is NaN');
    expect(messages[1]).toMatch(/events\[\d\]\.amount is undefined/);
    expect(messages[2]).toContain('state.seen is an instance of Set');
  });
});

describe('"a dead dragon still strikes"', () => {
  it('is told with labelled draws, plays again from its draws, and has a test that passes once mended', () => {
    const failure = failureOf(undead, noDeadStrike);
    expect(failure.message).toMatch(/step 1: \{"type":"attack"\}\n {4}draws attack roll: \d/);
    const end = failure.steps.reduce(
      ({ state }, { action, draws }) => scriptedStep(undead, state, action, draws),
      scriptedInit(undead, failure.setup),
    );
    expect(end.state.dragon.health).toBeLessThanOrEqual(0);
    expect(end.events.at(-1).type).toBe('dragon-struck');
    expect(() => runPasted(failure, dragon, noDeadStrike)).not.toThrow();
  });
});

describe('checkGame', () => {
  it('reports what it reached, and what it did not', () => {
    expect(checkGame(dragon, { runs: 20, maxSteps: 1, policy: () => ({ type: 'heal' }) })).toMatchObject({
      steps: 20,
      cutOff: 20,
      results: {},
      actions: { heal: 20 },
      events: { 'player-healed': 20 },
    });
  });

  it('shrinks a generated config, and puts it in the regression test', () => {
    const options = {
      configs: fc.record({ dragon: fc.record({ health: fc.nat(100) }) }),
      invariants: { small: (state) => state.dragon.health < 50 },
    };
    const failure = failureOf(dragon, options);
    expect(failure).toMatchObject({ config: { dragon: { health: 50 } }, steps: [] });
    expect(() => runPasted(failure, dragon, options)).toThrow(CheckFailure);
  });

  it('puts the clock and Math.random back', () => {
    const before = [Math.random, Date, Date.now, Object.hasOwn(performance, 'now')];
    failureOf(undead, noDeadStrike);
    expect([Math.random, Date, Date.now, Object.hasOwn(performance, 'now')]).toEqual(before);
  });

  it.each([
    [{ runs: 0 }, /runs must be/],
    [{ policy: () => ({ type: 'fly' }) }, /policy of seat 0/],
    [{ secrets: () => ['player.hnad'] }, /player\.hnad/],
    [{ configs: fc.constant({ dragon: { health: 0 } }), runs: 1 }, /refuses nearly every config/],
  ])('throws on bad options: %#', (options, message) => expect(() => checkGame(dragon, options)).toThrow(message));
});
