import { describe, expect, it } from 'vitest';
import { ended, matchAfter, playAll, SEATS, scriptGame, VIEWERS } from '../../../../test/script-games.js';
import { createRng, roll } from '../index.js';
import { undo, viewTimeline } from '../replay.js';

/** Makes these calls on the zones, and returns the position with what each viewer sees of it. */
function after(calls) {
  const game = scriptGame({
    zones: { deck: 'nobody', box: 'nobody', table: 'everyone', hands: { each: 'owner' } },
    *script(state, context) {
      calls({ ...state, ...context });
      yield* context.ask(0, ['go']);
    },
  });
  const { state, events } = game.init(createRng(1));
  return { state, events, view: (seat) => game.view(state, seat), seen: (seat) => game.viewEvents(events, seat) };
}

describe('a zone', () => {
  it('keeps the order given if everyone sees it, and is sorted as dice.deal sorts if not', () => {
    const cards = ['b', 10, { suit: 1 }, 9, 'a', [2], true];
    const { state } = after(({ add, deck, table }) => [deck, table].forEach((zone) => add(cards, zone)));
    expect(state.table).toEqual(cards);
    expect(state.deck).toEqual(roll(createRng(1), (dice) => dice.deal([...cards], cards.length))[0]);
  });

  it('gives up the last of equal cards, whatever the order of their keys', () => {
    const { state } = after(({ add, move, table, deck }) => {
      add([{ a: 1, b: 2 }, 'x', { a: 1, b: 2 }, 'y'], table);
      move([{ b: 2, a: 1 }], table, deck);
    });
    expect([state.table, state.deck]).toEqual([[{ a: 1, b: 2 }, 'x', 'y'], [{ a: 1, b: 2 }]]);
  });

  it('moves whole, also onto itself', () => {
    const { state } = after(({ add, move, table, deck }) => {
      add([3, 1, 2], deck);
      move(deck, deck, table);
      move(table, table, table);
      move([1], table, table);
    });
    expect([state.deck, state.table]).toEqual([[], [2, 3, 1]]);
  });

  it('is drawn from as dice.deal draws', () => {
    const cards = [1, 2, 3, 4, 5, 6, 7, 8];
    let drawn;
    const { state } = after(({ add, draw, deck, table }) => {
      add(cards, deck);
      drawn = draw(3, deck, table);
    });
    const [dealt] = roll(createRng(1), (dice) => dice.deal([...cards], 3));
    expect([drawn, state.table, state.deck]).toEqual([dealt, dealt, cards.filter((card) => !dealt.includes(card))]);
  });

  it('holds cards that cannot be changed', () => {
    const tap = ({ add, table }) => {
      add([{ tapped: false }], table);
      table[0].tapped = true;
    };
    expect(() => after(tap)).toThrow(/tapped/);
  });
});

describe('events', () => {
  const { events, seen } = after(({ add, move, show, emit, deck, hands }) => {
    add([2, 1], deck);
    move([2], deck, hands[2]);
    show(hands[2], { to: [1] });
    emit('psst', { to: [1] });
    move([1], deck, hands[0], { open: true });
  });

  it('are stored whole, with who saw them', () => {
    expect(events).toEqual([
      { type: 'moved', from: null, to: 'deck', cards: [1, 2], seenBy: 'everyone' },
      { type: 'moved', from: 'deck', to: 'hands.2', cards: [2], seenBy: [2] },
      { type: 'shown', zone: 'hands.2', cards: [2], seenBy: [1, 2] },
      { type: 'told', event: 'psst', seenBy: [1] },
      { type: 'moved', from: 'deck', to: 'hands.0', cards: [1], seenBy: 'everyone' },
    ]);
  });

  it('reach a seat with null for each card that it did not see', () => {
    const cardsSeen = (seat) => seen(seat).map((event) => event.cards ?? event);
    expect(cardsSeen(null)).toEqual([[1, 2], [null], [null], [1]]);
    expect(cardsSeen(1)).toEqual([[1, 2], [null], [2], 'psst', [1]]);
    expect(cardsSeen(2)).toEqual([[1, 2], [2], [2], [1]]);
  });

  it('are not emitted again when the script is run again', () => {
    const game = scriptGame({
      *script(_, { ask, emit }) {
        for (const count of [1, 2, 3]) emit((yield* ask(0, ['go'])) + count);
      },
    });
    expect(matchAfter(game, [0, 'go'], [0, 'go']).events).toEqual(['go2']);
  });
});

describe('a view', () => {
  function deal({ add, move, deck, hands }) {
    add([1, 2, 3, 4, 5, 6], deck);
    move([5], deck, hands[0]);
    move([2, 6], deck, hands[1]);
  }

  it('names a passed card first, and follows it while the whole hand moves', () => {
    const { view } = after((context) => {
      const { move, hands, box } = context;
      deal(context);
      move([5], hands[0], hands[1]);
      move(hands[1], hands[1], box);
    });
    expect(VIEWERS.map((viewer) => view(viewer).box)).toEqual([
      [null, null, null],
      [5, null, null],
      [2, 5, 6],
      [null, null, null],
    ]);
  });

  it('forgets where a card is after an unseen move of part of its zone, and finds it by elimination', () => {
    const peek = (context) => {
      deal(context);
      context.show(context.hands[1], { to: [0] });
      context.move([2], context.hands[1], context.box);
    };
    expect(after(peek).view(0)).toMatchObject({ box: [null], hands: [[5], [null], []] });
    const shown = after((context) => {
      peek(context);
      context.move([6], context.hands[1], context.table);
    });
    expect([shown.view(0).box, shown.view(2).box]).toEqual([[2], [null]]);
  });

  it('keeps two decks apart until their cards meet unseen', () => {
    const { view } = after(({ add, draw, show, deck, box, hands }) => {
      add([1, 2], deck);
      add([3, 4], box);
      draw(1, deck, hands[1]);
      draw(1, box, hands[2]);
      show(hands[1]);
    });
    expect([view(0).deck.includes(null), view(0).box]).toEqual([false, [null]]);
  });

  it('hides more by hidden.view, also in what it keeps of the run', () => {
    const game = scriptGame({
      setup: () => ({ roles: ['spy', 'cook', 'maid'] }),
      hidden: { view: (view, seat) => ({ ...view, roles: view.roles[seat] ?? null }) },
      *script({ roles }, { ask }) {
        yield* ask(0, ['go']);
        roles[0] = 'ghost';
        yield* ask(2, ['go'], { label: 'your move' });
      },
    });
    const view = game.view(matchAfter(game, [0, 'go']).state, 1);
    expect(view).toMatchObject({ roles: 'cook', script: { asking: [{ seat: 2, label: 'your move' }] } });
    expect(JSON.stringify(view)).not.toMatch(/spy|ghost|maid/);
  });
});

describe('an action', () => {
  const bidding = (hidden) =>
    scriptGame({
      hidden,
      *script(_, { all, ask }) {
        yield* all(SEATS, (seat) => ask(seat, ['low', 'high'], { open: seat === 1 }));
        return ended();
      },
      anytime: { actions: () => ['wave'], apply: () => undefined },
    });
  const seenBy = (hidden, viewer) => {
    const match = matchAfter(bidding(hidden), [0, 'high'], [2, 'wave'], [1, 'low'], [2, 'low']);
    return viewTimeline(match, viewer, 1).map(({ action }) => action);
  };

  it('is seen by others only if it is open, or is played at any time', () => {
    expect(seenBy(true, null)).toEqual([null, 'wave', 'low', null]);
    expect(seenBy(true, 0)).toEqual(['high', 'wave', 'low', null]);
  });

  it('is seen by everyone in a game with no secrets', () => {
    expect(bidding(undefined).hidden).toBe(false);
    expect(seenBy(undefined, 1)).toEqual(['high', 'wave', 'low', 'low']);
  });

  it('can be undone in a game with secrets only if hidden.undoable says so', () => {
    const start = matchAfter(bidding({ undoable: (action) => action === 'low' }));
    expect(undo(playAll(start, [0, 'low'])).match.state).toEqual(start.state);
    expect(undo(playAll(start, [0, 'high'])).error.code).toBe('would-preview');
  });
});
