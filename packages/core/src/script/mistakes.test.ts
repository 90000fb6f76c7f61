import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { code } from '../../../../test/errors.js';
import { ended, matchAfter, SEATS, scriptGame } from '../../../../test/script-games.js';
import { simulate } from '../analysis/index.js';
import { createRng } from '../index.js';

const cardGame = (rules) =>
  scriptGame({
    zones: { deck: 'nobody', table: 'everyone', hands: { each: 'owner' } },
    setup({ zones, add }) {
      add([1, 2, 3], zones.deck);
      return {};
    },
    ...rules,
  });

/** Makes the mistake after one answer, and returns what a step throws and what a playout throws. */
function errorsOf(mistake) {
  const game = cardGame({
    *script(state, context) {
      yield* context.ask(0, ['go']);
      yield* mistake(state, context);
      return ended();
    },
  });
  const playout = () => simulate(game, { policy: () => 'go', games: 1, rng: createRng(1) });
  return [() => matchAfter(game, [0, 'go']), playout].map((run) => {
    try {
      return run();
    } catch (thrown) {
      return thrown;
    }
  });
}

const bothBroken = (message) => [code('broken-rule', message), code('broken-rule', message)];

describe('a mistake with cards', () => {
  it.each([
    ['a card that is not there', (s, c) => c.move([4], s.deck, s.table), /move cannot find 4 in deck.*Move only/],
    ['one card twice', (s, c) => c.move([1, 1], s.deck, s.table), /move cannot find 1 in deck.*only once/],
    ['a card that is not in a list', (s, c) => c.move(1, s.deck, s.table), /move takes a list.*\[card\]/],
    ['a draw from too few', (s, c) => c.draw(4, s.deck, s.table), /draw cannot take 4 from deck.*holds 3. Refill/],
    ['a draw of half a card', (s, c) => c.draw(0.5, s.deck, s.table), /draw takes a whole number/],
    ['a null card', (s, c) => c.add([null], s.deck), /add takes a list of cards, none of which is null/],
    ['a copy of a zone', (s, c) => c.draw(1, [...s.deck], s.table), /draw was given .* Pass the zone itself/],
    ['every hand for one', (s, c) => c.draw(1, s.deck, s.hands), /draw was given .*state.hands\[seat\]/],
    ['a misspelt option', (s, c) => c.show(s.deck, { too: [0] }), /options of show .* only to/],
    ['a push', (s) => s.hands[1].push(1), /zone hands.1 was changed by hand.*add, move and draw/],
    ['a new order', (s) => s.deck.reverse(), /zone deck was changed by hand/],
    ['a replaced zone', (s) => (s.deck = []), /zone deck was changed by hand/],
    ['a replaced hand', (s) => (s.hands[2] = []), /zone hands.2 was changed by hand/],
    ['dice that take from a zone', (s, c) => c.dice.take(s.deck), /zone deck was changed by hand/],
    ['a show to no such seat', (s, c) => c.show(s.deck, { to: [3] }), /show was given seat 3.*from 0 to 2/],
    ['an event to no such seat', (_, c) => c.emit('hi', { to: [-1] }), /emit was given seat -1.*from 0 to 2/],
    ['a field named script', (s) => (s.script = 1), /the field "script".*Rename/],
  ])('is named: %s', (_, mistake, message) => {
    const errors = errorsOf((state, context) => {
      mistake(state, context);
      return [];
    });
    expect(errors).toEqual(bothBroken(message));
  });
});

describe('a mistake with questions', () => {
  it.each([
    ['no such seat', (_, c) => c.ask(3, ['a']), /ask was given seat 3, which does not exist. Use a seat from 0 to 2/],
    ['no such seat in all', (_, c) => c.all([0, 5], (seat) => c.ask(seat, ['a'])), /all was given seat 5/],
    ['an empty list', (_, c) => c.ask(1, []), /ask needs a list .* seat 1.*Offer a way to pass/],
    ['one seat twice', (_, c) => c.all(SEATS, () => c.ask(1, ['a'])), /seat 1 was asked twice at once.*one question/],
    ['a seat listed twice', (_, c) => c.race([2, 2], (seat) => c.ask(seat, ['a'])), /seat 2 was asked twice/],
    ['a plain function', (_, c) => c.all(SEATS, () => 1), /function given to all must be a generator/],
  ])('is named: %s', (_, mistake, message) => expect(errorsOf(mistake)).toEqual(bothBroken(message)));

  it('is named: yield for yield*', () => {
    const errors = errorsOf(function* (_, { ask }) {
      yield ask(1, ['a']);
    });
    expect(errors).toEqual(bothBroken(/used yield where it needs yield\*/));
  });

  it.each([
    ['ask', ({ ask }) => ask(1, ['a'])],
    ['ask', ({ ask }) => ask(1, [{ card: 'a' }]).card.length],
    ['all', ({ all, ask }) => all(SEATS, (seat) => ask(seat, ['a']))],
    ['race', ({ race, ask }) => race(SEATS, (seat) => ask(seat, ['a']))],
  ])('is named: %s with no yield at all', (call, mistake) => {
    const errors = errorsOf((_, context) => {
      mistake(context);
      return [];
    });
    expect(errors).toEqual(bothBroken(new RegExp(`${call} was called without yield\\*.*Write yield\\* ${call}`)));
  });

  it('is named: a loop that waits for an answer with no yield', () => {
    const errors = errorsOf((_, { ask }) => {
      for (;;) if (ask(1, ['stop']) === 'stop') return [];
    });
    expect(errors).toEqual(bothBroken(/ask was called without yield\*/));
  });
});

describe('a script', () => {
  const asksOnce = function* (_, { ask }) {
    yield* ask(0, ['go']);
  };

  it.each([
    [{ zones: { script: 'nobody' } }, /zone cannot be named "script". Rename/],
    [{ zones: { 'a.b': 'nobody' } }, /zone cannot be named "a.b"/],
    [{ zones: { deck: 'owner' } }, /zones.*'nobody', 'everyone'/],
    [{ state: z.object({ script: z.int() }) }, /the field "script".*Rename/],
    [{ state: z.object({ deck: z.int() }), zones: { deck: 'nobody' } }, /"deck", but a zone has the same name. Rename/],
  ])('is refused when it is defined with a bad name or zone (%#)', (rules, message) => {
    expect(() => scriptGame({ script: asksOnce, ...rules })).toThrow(code('invalid-game', message));
  });

  it.each([
    [{ setup: () => ({ deck: [] }) }, /setup returned the field "deck".*Rename/],
    [{ setup: () => undefined }, /setup must return an object/],
    [{ setup: ({ zones }) => ({ size: zones.deck.push(1) }) }, /zone deck was changed by hand/],
    [{ script: () => undefined }, /script must be a generator/],
    [{ script: (_, { all, ask }) => all([], (seat) => ask(seat, [1])) }, /script must return nothing.*or an outcome/],
    [{ script: () => [].values() }, /ran 1,000 times without asking.*Ask a question/],
  ])('is refused when it starts badly (%#)', (rules, message) => {
    expect(() => matchAfter(cardGame({ script: asksOnce, ...rules }))).toThrow(code('broken-rule', message));
  });

  it('cannot tell only some seats in a game with no secrets', () => {
    const game = scriptGame({ script: asksOnce, setup: ({ emit }) => ({ told: emit('hi', { to: [0] }) }) });
    expect(() => matchAfter(game)).toThrow(code('broken-rule', /emit was given to.*Add hidden: true/));
  });

  it.each([
    ['offers other actions', ({ ask }, again) => ask(0, again ? ['go', 'stay'] : ['go'])],
    ['asks another seat', ({ ask }, again) => ask(again ? 1 : 0, ['go'])],
    ['has another label', ({ ask }, again) => ask(0, ['go'], { label: String(again) })],
    ['draws more', ({ ask, dice }, again) => ask(0, ['go'], { open: again && dice.int(1, 2) > 2 })],
    ['draws less', ({ ask, dice }, again) => ask(0, ['go'], { open: !again && dice.int(1, 2) > 2 })],
  ])('is a broken rule if it %s when it is run again', (_, question) => {
    let again = false;
    const game = scriptGame({
      *script(_, context) {
        yield* question(context, again);
      },
    });
    const { state, rng } = game.init(createRng(1));
    expect(game.actions(state)).toEqual(['go']);
    again = true;
    expect(() => game.step(state, 'go', rng)).toThrow(code('broken-rule', /when it was run again.*may depend only on/));
  });
});
