// Property tests on random calls on the zones. A plain model of the zones, which is written here, plans the calls and
// says what each viewer saw of them.
import { expect, it } from 'vitest';
import { SEATS, scriptGame, throughJson, VIEWERS } from '../../../../test/script-games.js';
import { createRng, roll } from '../index.js';
import { scriptedInit, scriptedStep } from '../testing/index.js';

const ZONES = ['deck', 'box', 'table', 'hands.0', 'hands.1', 'hands.2'];
const CARDS = [1, 1, 2, 2, 3, 4, 5, 6];

const zoneOf = (state, name) => name.split('.').reduce((part, key) => part[key], state);
const sorted = (cards) => cards.toSorted((a, b) => a - b);
const seesZone = (viewer, name) => name === 'table' || name === `hands.${viewer}`;

function seesCall(viewer, { kind, from, to, open, audience }) {
  if (kind === 'add' || open || seesZone(viewer, from) || seesZone(viewer, to)) return true;
  return kind === 'show' && audience.includes(viewer);
}

/** Returns the cards that are left when `some` are taken out, or `null` if they are not all there. */
function without(cards, some) {
  const left = [...cards];
  return some.every((card) => left.includes(card) && left.splice(left.indexOf(card), 1)) ? left : null;
}

/** Makes the calls on the model, with the cards that `choose` gives. Returns `null` if some are not in their zone. */
function planned(calls, choose) {
  const model = Object.fromEntries(ZONES.map((name) => [name, []]));
  const plan = [];
  for (const given of calls) {
    const call = { ...given, cards: sorted(choose(given, model[given.from])) };
    if (call.from) model[call.from] = without(model[call.from], call.cards);
    if (model[call.from] === null) return null;
    model[call.to] = [...model[call.to], ...call.cards];
    plan.push({ ...call, model: { ...model } });
  }
  return plan;
}

function randomPlan(dice) {
  const calls = Array.from({ length: 14 }, (_, at) => {
    const kind = at === 0 ? 'add' : dice.pick(['move', 'move', 'move', 'draw', 'draw', 'draw', 'whole', 'show', 'add']);
    const to = at === 0 ? 'deck' : dice.pick(ZONES);
    const from = { add: null, show: to }[kind];
    return {
      kind,
      from: from === undefined ? dice.pick(at < 4 ? ['deck'] : ZONES) : from,
      to,
      open: kind !== 'show' && dice.chance(1, 6),
      audience: SEATS.filter(() => dice.chance(1, 3)),
      endsRun: dice.chance(1, 4),
      isFirst: at === 0,
    };
  });
  return planned(calls, ({ kind, isFirst }, held) => {
    if (kind === 'add') return isFirst ? CARDS : [dice.int(1, 8)];
    const isWhole = kind === 'whole' || kind === 'show';
    return isWhole ? held : dice.shuffle(held).slice(0, dice.int(1, 3));
  });
}

/** Plans the same calls with other cards wherever the viewer did not see them, if it can find such a plan. */
function twinPlan(plan, viewer, dice) {
  for (let tries = 0; tries < 30; tries++) {
    const twin = planned(plan, (call, held) =>
      seesCall(viewer, call) ? call.cards : dice.shuffle(held).slice(0, call.cards.length),
    );
    if (twin?.some(({ cards }, at) => String(cards) !== String(plan[at].cards))) return twin;
  }
  return null;
}

/** Returns the draw with which `dice.deal` gives these sorted cards: their positions in the sorted pile. */
const positionsOf = (cards, pile) => cards.map((card, at) => sorted(pile).indexOf(card) + at - cards.indexOf(card));

/** Plays a plan, one call to a step and through JSON, and returns the game with the position after each call. */
function played(plan) {
  const game = scriptGame({
    zones: { deck: 'nobody', box: 'nobody', table: 'everyone', hands: { each: 'owner' } },
    setup: () => ({ done: 0 }),
    *script(state, { ask, add, move, draw, show }) {
      for (;;) {
        yield* ask(0, ['go']);
        const { kind, cards, open, audience, endsRun, ...names } = plan[state.done++];
        const [from, to] = [names.from && zoneOf(state, names.from), zoneOf(state, names.to)];
        if (kind === 'add') add(cards, to);
        else if (kind === 'show') show(to, { to: audience });
        else if (kind === 'draw') draw(cards.length, from, to, { open });
        else move(kind === 'whole' ? from : cards, from, to, { open });
        if (endsRun) return;
      }
    },
  });
  let position = scriptedInit(game, []);
  const positions = plan.map(({ kind, cards, from }) => {
    const draws = kind === 'draw' && cards.length > 0 ? [positionsOf(cards, zoneOf(position.state, from))] : [];
    return (position = scriptedStep(game, throughJson(position.state), 'go', draws));
  });
  return { game, positions };
}

/** Whether the groups' cards can be laid out as `zones`, found by trying each card in each zone of its group. */
function canLieAs(zones, groups) {
  const [group, ...others] = groups;
  if (!group) return Object.values(zones).every((cards) => cards.length === 0);
  const [card, ...cards] = group.cards;
  if (card === undefined) return Object.values(group.zones).every((count) => count === 0) && canLieAs(zones, others);
  return Object.entries(group.zones).some(([name, count]) => {
    const left = count > 0 && without(zones[name], [card]);
    const rest = { cards, zones: { ...group.zones, [name]: count - 1 } };
    return left && canLieAs({ ...zones, [name]: left }, [rest, ...others]);
  });
}

it('always leaves the true cards among those that a seat thinks possible', () => {
  const seen = { named: 0, uncertain: 0 };
  for (let seed = 0; seed < 20; seed++) {
    const [plan] = roll(createRng(seed), randomPlan);
    const { game, positions } = played(plan);
    for (const [at, { state }] of positions.entries()) {
      const { model, endsRun } = plan[at];
      for (const name of ZONES) expect(sorted(zoneOf(state, name))).toEqual(sorted(model[name]));
      for (const viewer of VIEWERS) {
        const where = `seed ${seed}, call ${at}, viewer ${viewer}`;
        const view = game.view(state, viewer);
        const hidden = ZONES.filter((name) => !seesZone(viewer, name));
        const isTrue = (name) => {
          const named = zoneOf(view, name).filter((card) => card !== null);
          seen.named += named.length;
          return String(zoneOf(view, name)) === String([...sorted(named), ...without(model[name], named).fill(null)]);
        };
        expect(hidden.every(isTrue), where).toBe(true);
        if (!endsRun) continue;
        const { groups } = view.script.run;
        seen.uncertain += groups.filter(({ zones }) => Object.keys(zones).length > 1).length;
        expect(canLieAs(Object.fromEntries(hidden.map((name) => [name, model[name]])), groups), where).toBe(true);
      }
    }
    expect(game.parseState(throughJson(positions.at(-1).state)).ok).toBe(true);
  }
  expect(Math.min(seen.named, seen.uncertain)).toBeGreaterThan(100);
});

it('gives a seat the same bytes in two games that it cannot tell apart', () => {
  let twins = 0;
  for (let seed = 0; seed < 32; seed++) {
    const viewer = VIEWERS[seed % VIEWERS.length];
    const [plan, rng] = roll(createRng(seed), randomPlan);
    const [twin] = roll(rng, (dice) => twinPlan(plan, viewer, dice));
    if (!twin) continue;
    twins++;
    const [first, second] = [plan, twin]
      .map(played)
      .map(({ game, positions }) =>
        positions.map(({ state, events }) =>
          JSON.stringify([game.view(state, viewer), game.viewEvents(events, viewer)]),
        ),
      );
    expect(second, `seed ${seed}`).toEqual(first);
  }
  expect(twins).toBeGreaterThan(16);
});
