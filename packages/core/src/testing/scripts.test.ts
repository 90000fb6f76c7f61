import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { changesByHand } from '../../../../test/changed-by-hand.js';
import { failureOf, runPasted } from '../../../../test/kit-failures.js';
import { prove } from '../analysis/index.js';
import { defineScript } from '../script/index.js';
import { checkGame, playthroughs, scriptedInit, scriptedStep } from './index.js';

const END = { result: 'over', scores: [0, 0] };
const FEW = { runs: 25 };

/** Each of two seats holds two of eight cards. Seat 0 says go, `middle` runs, and seat 1 says go. */
function cardGame(middle, extra = {}) {
  return defineScript({
    id: 'cards',
    version: 1,
    seats: 2,
    state: z.object({ note: z.unknown() }),
    action: z.unknown(),
    zones: { deck: 'nobody', table: 'everyone', hands: { each: 'owner' }, down: { each: 'owner' } },
    setup({ zones, add, draw }) {
      add([1, 2, 3, 4, 5, 6, 7, 8], zones.deck);
      for (const hand of zones.hands) draw(2, zones.deck, hand);
      return { note: null };
    },
    *script(state, context) {
      yield* context.ask(0, ['go']);
      if ((yield* middle(state, context) ?? []) === 'again') return;
      yield* context.ask(1, ['stop']);
      return END;
    },
    ...extra,
  });
}

const isLow = ({ hands }) => hands[0][0] < 3;

describe("a script's hidden cards", () => {
  it.each([
    ['the field note', (state) => void (state.note = state.hands[0][0])],
    ['card of the event "hint"', ({ hands }, { emit }) => emit({ type: 'hint', card: hands[0][0] })],
    ['who is asked', (state, { ask }) => ask(Number(isLow(state)), ['ok'])],
    ['the label', (state, { ask }) => ask(0, ['ok'], { label: String(isLow(state)) })],
    ['its own list of actions', ({ hands }, { ask }) => ask(1, [hands[0][0]])],
    [
      'where a run begins',
      function* (state, { ask }) {
        if (isLow(state)) return 'again';
        yield* ask(0, ['go']);
      },
    ],
  ])('warn when %s tells, unless reveals allows it', (tell, middle) => {
    const game = cardGame(middle);
    const options = { ...FEW, maxSteps: 1 };
    expect(checkGame(game, options).warnings.join()).toContain(tell);
    expect(checkGame(game, { ...options, reveals: () => [0] }).warnings.join()).toContain(tell);
    expect(checkGame(game, { ...options, reveals: () => [0, 1, null] }).warnings).toEqual([]);
    const excused = checkGame(game, { ...options, reveals: () => true });
    expect(excused.warnings).toEqual([]);
    expect(excused.unchecked).toContain('hands.0');
  });

  it('warn of what the setup of a one-seat game tells of its deck', () => {
    const game = defineScript({
      id: 'patience',
      version: 1,
      state: z.object({ top: z.int() }),
      action: z.literal('go'),
      zones: { deck: 'nobody', next: 'nobody' },
      setup({ zones, add, draw }) {
        add([1, 2, 3], zones.deck);
        return { top: draw(1, zones.deck, zones.next)[0] };
      },
      *script(_, { ask }) {
        yield* ask(0, ['go']);
        return { result: 'over', scores: [0] };
      },
    });
    const { warnings, unchecked } = checkGame(game, FEW);
    expect(warnings).toEqual([expect.stringContaining('the field top')]);
    expect(unchecked).toEqual(['deck', 'next']);
    expect(checkGame(game, { ...FEW, reveals: () => [0, null] }).warnings).toEqual([]);
  });

  it('warn of a card that is laid face down and copied to a field', () => {
    const game = cardGame(function* (state, { ask, move }) {
      state.note = yield* ask(0, state.hands[0]);
      move([state.note], state.hands[0], state.down[0]);
    });
    expect(checkGame(game, FEW).warnings.join()).toContain('the field note');
  });

  it('give no warning for public dice, sealed bids, peeks, object cards or nested reactions', () => {
    function* vetoes(by, context) {
      const veto = yield* context.race(
        [0, 1, 2].filter((seat) => seat !== by),
        function* (seat) {
          return (yield* context.ask(seat, ['pass', 'veto'])) === 'veto' || null;
        },
      );
      if (veto && context.dice.chance(1, 2)) yield* vetoes(veto.seat, context);
    }
    const game = defineScript({
      id: 'sound',
      version: 1,
      seats: 3,
      state: z.object({ die: z.int(), bids: z.array(z.int()) }),
      action: z.union([z.enum(['pass', 'veto', 'resign']), z.object({ bid: z.int(), card: z.object({ n: z.int() }) })]),
      card: z.object({ n: z.int() }),
      zones: { deck: 'nobody', table: 'everyone', hands: { each: 'owner' }, down: { each: 'owner' } },
      setup({ zones, add, draw }) {
        add(
          [1, 1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => ({ n })),
          zones.deck,
        );
        for (const hand of zones.hands) draw(2, zones.deck, hand);
        return { die: 0, bids: [] };
      },
      *script(state, context) {
        const { all, ask, move, show, dice, emit } = context;
        const { hands, down, deck, table } = state;
        state.bids = yield* all([0, 1, 2], function* (seat) {
          const { bid, card } = yield* ask(
            seat,
            hands[seat].flatMap((card) => [0, 1].map((bid) => ({ bid, card }))),
          );
          move([card], hands[seat], down[seat]);
          return bid;
        });
        state.die = dice.int(0, 1);
        emit({ type: 'rolled', die: state.die }, { to: [1] });
        move([deck[state.die]], deck, hands[0]);
        show(down[0], { to: [1] });
        yield* vetoes(0, context);
        for (const zone of down) move(zone, zone, table);
        if (hands[1].length === 0) return { result: 'over', scores: [0, 0, 0] };
      },
      anytime: { actions: () => ['resign'], apply: () => ({ result: 'resigned', scores: [0, 0, 0] }) },
      earned: () => [0, 0, 0],
    });
    const report = checkGame(game, FEW);
    expect(report).toMatchObject({ warnings: [], unchecked: [] });
    expect(Object.keys(report.events)).toEqual(['moved', 'rolled', 'shown']);
  });
});

describe("a script's own secrets", () => {
  const options = { ...FEW, secrets: (_, seat) => (seat === 0 ? ['code'] : []) };
  const hide = (view, seat) => (seat === 0 ? view : { ...view, code: null });
  const codeGame = (view, middle = () => {}) =>
    defineScript({
      id: 'code',
      version: 1,
      seats: 2,
      state: z.object({ code: z.int(), note: z.int() }),
      action: z.literal('go'),
      hidden: { view },
      setup: ({ dice }) => ({ code: dice.int(1, 6), note: 0 }),
      *script(state, context) {
        yield* context.ask(0, ['go']);
        state.note = context.dice.int(1, 6);
        middle(state, context);
        yield* context.ask(1, ['go']);
        return END;
      },
    });

  it('pass when they are kept', () => {
    expect(checkGame(codeGame(hide), options)).toMatchObject({ warnings: [], unchecked: [] });
  });

  it.each([
    ['the field code', codeGame((view) => view)],
    ['the field note', codeGame(hide, (state) => (state.note = state.code % 2))],
    ['the event "hint"', codeGame(hide, ({ code }, { emit }) => emit({ type: 'hint', isHigh: code > 3 }))],
  ])('fail when %s tells, and so does the pasted test', (tell, game) => {
    const failure = failureOf(game, options);
    expect(failure.law).toBe("no seat sees another seat's secrets");
    expect(failure.message).toContain(tell);
    expect(() => runPasted(failure, game, options)).toThrow(tell);
    runPasted(failure, codeGame(hide), options);
  });
});

describe('a broken script', () => {
  const BY_HAND = 'cards are made and moved only by add, move and draw';

  it.each(changesByHand)('that changes a zone by %s fails at its line', (_, line, middle) => {
    const game = cardGame(middle);
    const failure = failureOf(game, FEW);
    expect(failure.law).toBe(BY_HAND);
    expect(failure.message).toContain(`changed-by-hand.ts:${Number(line)}:`);
    expect(failure.message).not.toContain('script.run');
    expect(() => runPasted(failure, game)).toThrow(BY_HAND);
    expect(prove(game).counterexample.law).toBe(BY_HAND);
  });

  it('that keeps a count outside its state, or reads Math.random, is not deterministic', () => {
    let calls = 0;
    for (const read of [() => calls++, () => Math.random()])
      expect(
        failureOf(
          cardGame((_, { ask }) => ask(0, [read()]), { action: z.union([z.string(), z.number()]) }),
          FEW,
        ).law,
      ).toBe('a step is deterministic');
  });

  it('shows fields, zones and open questions in its steps', () => {
    const game = cardGame(({ hands, table }, { move }) => move(hands[0], hands[0], table));
    const { message } = failureOf(game, { ...FEW, invariants: { bare: ({ table }) => table.length === 0 } });
    expect(message).toContain('table: [] → [');
    expect(message).toContain('script.asking: "seat 0" → "seat 1"');
    expect(message).not.toContain('script.run');
  });
});

it('accepts a sound key and a reaction window in a script with no secrets, and refuses a key that forgets', () => {
  const tug = (key) =>
    defineScript({
      id: 'tug',
      version: 1,
      seats: 2,
      state: z.object({ total: z.int() }),
      action: z.enum(['pass', 'pull']),
      setup: () => ({ total: 0 }),
      *script(state, { race, ask, dice }) {
        yield* race([0, 1], function* (seat) {
          return (yield* ask(seat, ['pass', 'pull'])) === 'pull' || null;
        });
        state.total += dice.int(1, 2);
        if (state.total > 4) return END;
      },
      key,
    });
  expect(
    checkGame(
      tug(({ total }) => total),
      FEW,
    ).warnings,
  ).toEqual([]);
  expect(
    failureOf(
      tug(() => 0),
      FEW,
    ).law,
  ).toBe('states with the same key behave the same');
});

it('plays fewer games of a long script with secrets, unless runs is given', () => {
  const game = cardGame(undefined, {
    zones: {},
    hidden: true,
    setup: () => ({ note: null }),
    *script(_, { ask }) {
      yield* ask(0, ['go']);
    },
  });
  expect(checkGame(game)).toMatchObject({ runs: 17, steps: 5100 });
  expect(checkGame(game, { runs: 18 }).runs).toBe(18);
});

it('limits the work of shrinking a script whose failure needs every step', () => {
  let checked = 0;
  const game = cardGame(undefined, {
    zones: {},
    setup: () => ({ note: 0 }),
    *script(state, { ask, dice }) {
      yield* ask(0, ['go']);
      dice.int(1, 6);
      state.note++;
    },
  });
  const invariants = { early: ({ note }) => ++checked > 0 && note < 40 };
  expect(failureOf(game, { invariants }).steps).toHaveLength(40);
  expect(checked).toBeLessThan(5000);
});

it("a script's playthroughs replay with scriptedStep", () => {
  const game = cardGame(({ deck, table }, { draw }) => void draw(1, deck, table));
  for (const { setup, steps } of fc.sample(playthroughs(game), { seed: 1, numRuns: 5 })) {
    let { state } = scriptedInit(game, setup);
    for (const { seat, action, draws } of steps) ({ state } = scriptedStep(game, state, action, draws, { seat }));
    expect([game.outcome(state), state.table.length]).toEqual([END, 1]);
  }
});
