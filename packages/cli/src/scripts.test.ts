import { describe, expect, it } from 'vitest';
import { commandInFolder } from '../../../test/rollstep.js';

const { inProcess, read, write } = commandInFolder();
const json = async (line) => JSON.parse((await inProcess(`${line} --json`)).stdout);

const PIG = `import { defineScript } from 'rollstep/script';
  import * as z from 'zod';
  export default defineScript({
    id: 'pig', version: 1, seats: 2, scoreRange: [0, 1],
    config: z.object({ goal: z.int().default(10) }),
    state: z.object({ banked: z.array(z.int()), turn: z.int(), pot: z.int() }), action: z.enum(['roll', 'hold']),
    setup: () => ({ banked: [0, 0], turn: 0, pot: 0 }),
    *script(state, { ask, dice, config }) {
      while ((yield* ask(state.turn, state.pot ? ['roll', 'hold'] : ['roll'], { label: 'roll or hold' })) === 'roll') {
        const die = dice.int(1, 6);
        state.pot = die === 1 ? 0 : state.pot + die;
        if (die === 1) break;
        if (state.banked[state.turn] + state.pot >= config.goal) return { result: 'won', scores: [1 - state.turn, state.turn] };
      }
      state.banked[state.turn] += state.pot;
      [state.pot, state.turn] = [0, 1 - state.turn];
    },
  });`;
write('pig.mjs', PIG);

const KUHN = `import { defineScript } from 'rollstep/script';
  import * as z from 'zod';
  export default defineScript({
    id: 'kuhn', version: 1, seats: 2, scoreRange: [-2, 2], state: z.object({}), action: z.enum(['check', 'bet', 'fold', 'call']),
    zones: { deck: 'nobody', hands: { each: 'owner' } },
    setup({ zones, add, draw }) { add([1, 2, 3], zones.deck); for (const hand of zones.hands) draw(1, zones.deck, hand); return {}; },
    *script({ hands }, { ask, show }) {
      const pays = (seat, won) => ({ result: 'paid', scores: seat === 0 ? [won, -won] : [-won, won] });
      const showdown = (stake) => (hands.forEach((hand) => show(hand)), pays(hands[0][0] > hands[1][0] ? 0 : 1, stake));
      for (const seat of [0, 1])
        if ((yield* ask(seat, ['check', 'bet'], { open: true })) === 'bet')
          return (yield* ask(1 - seat, ['fold', 'call'], { open: true })) === 'fold' ? pays(seat, 1) : showdown(2);
      return showdown(1);
    },
  });`;
write('kuhn.mjs', KUHN);

const OPEN = `import { defineScript } from 'rollstep/script';
  import * as z from 'zod';
  export default defineScript({
    id: 'open', version: 1, scoreRange: [0, 30], state: z.object({}), action: z.enum(['hit', 'stand']),
    config: z.object({ limit: z.int().default(9) }),
    zones: { deck: 'everyone', hand: 'everyone' },
    setup({ zones, add, draw }) { add([1, 2, 3, 4, 5, 6], zones.deck); draw(1, zones.deck, zones.hand); return {}; },
    *script({ deck, hand }, { ask, draw, config }) {
      const sum = () => hand.reduce((a, b) => a + b, 0);
      while ((yield* ask(0, ['hit', 'stand'])) === 'hit') { draw(1, deck, hand); if (sum() > config.limit) return { result: 'bust', scores: [0] }; }
      return { result: 'stood', scores: [sum()] };
    },
  });`;
write('open.mjs', OPEN);

// Seat 0 passes three of its 13 cards to seat 1, in one of 286 ways, and seat 1 alone is told of the gift.
const GIFT = `import { defineScript } from 'rollstep/script';
  import * as z from 'zod';
  const threes = (hand) => hand.flatMap((a, i) => hand.slice(i + 1).flatMap((b, j) => hand.slice(i + j + 2).map((c) => [a, b, c])));
  export default defineScript({
    id: 'gift', version: 1, seats: 2, state: z.object({ round: z.int() }), action: z.any(),
    zones: { hands: { each: 'owner' }, won: { each: 'everyone' } },
    setup({ zones, add }) {
      add(Array.from({ length: 13 }, (_, at) => at + 1 + '♠'), zones.hands[0]);
      return { round: 1 };
    },
    *script({ hands }, { ask, move, emit }) {
      const { cards } = yield* ask(0, threes(hands[0]).map((cards) => ({ type: 'pass', cards })), { label: 'pass three' });
      move(cards, hands[0], hands[1]);
      emit({ type: 'gift', size: 3 }, { to: [1] });
      return { result: 'passed', scores: [0, 0] };
    },
  });`;
write('gift.mjs', GIFT);
write(
  'worded.mjs',
  `${GIFT} export const text = { event: (e) => (e.type === 'gift' ? 'A gift of ' + e.size : undefined) };`,
);
write('dealt.json', '{ "deck": [2], "hands": [[1], [3]] }');

describe('playing a script', () => {
  it('shows the fields, the zones and the question, and searches a long menu by rank', async () => {
    const { stdout } = await inProcess('play gift.mjs --bot 1=random --seed 1', '/1 7 12\nq\n');
    expect(stdout).toMatch(/^round: 1\nhands of seat 0: 10♠ .* 9♠\nhands of seat 1: empty\nwon: empty\n/m);
    expect(stdout).toContain('Seat 0 is asked: pass three\n');
    expect(stdout).toContain('(1 to 15 of 286.');
    expect(stdout).toMatch(/\d+\. pass cards: 12♠ 1♠ 7♠\n {2}\(1 to 1 of 1\./);
    expect(stdout).not.toMatch(/script|[{}]/);
  });

  it('starts from a state with no script, counts unseen cards, and keeps a log that verifies', async () => {
    const played = await inProcess('play kuhn.mjs --from dealt.json --seed 1 --log kuhn.jsonl', 'check\ncheck\n');
    expect(played.stdout).toContain('deck: 1 unseen card\nhands of seat 0: 1\nhands of seat 1: 1 unseen card\n');
    expect(played.stdout).toContain('Everyone sees hands of seat 1: 3.\nGame over: paid. Scores: -1, 1.');
    expect((await inProcess('verify kuhn.jsonl --game kuhn.mjs --from dealt.json --seed 1')).code).toBe(0);
  });

  it("replays with the game's own words where it has some, and keeps a seat to what it was told", async () => {
    await inProcess('play gift.mjs --seed 1 --log gift.jsonl', '1\n');
    const story = async (flags) => (await inProcess(`replay gift.jsonl --game ${flags}`)).stdout;
    const moved = '10♠ 11♠ 12♠ move from hands of seat 0 to hands of seat 1.\n';
    expect(await story('gift.mjs')).toContain(`${moved}Seat 1 is told: gift size: 3\n`);
    expect(await story('worded.mjs')).toContain(`${moved}Seat 1 is told: A gift of 3\n`);
    expect(await story('worded.mjs --seat 1')).toContain(`${moved}A gift of 3\n`);
    expect(await story('worded.mjs --seat 0')).toContain(`${moved}Game over`);
  });

  it('refuses an edited state, and takes it without its script', async () => {
    await inProcess('play pig.mjs --seed 1 --save pig.json', 'q\n');
    const edited = { ...JSON.parse(read('pig.json')).state, pot: 5 };
    write('edited.json', JSON.stringify(edited));
    write('bare.json', JSON.stringify({ ...edited, script: undefined }));
    const refused = await inProcess('play pig.mjs --from edited.json');
    expect(refused.code).toBe(2);
    expect(refused.stderr).toMatch(/state\.pot is 5, but running the script gives 0\. .* leave out its "script"\./);
    expect((await inProcess('play pig.mjs --from bare.json', 'q\n')).stdout).toContain('pot: 5\n');
  });
});

describe('solving a script', () => {
  it('rates the first actions of a state with no script', async () => {
    // Standing scores 7. A hit draws 1, 2 or 6, and then standing is best: (8 + 9 + 0) / 3.
    write('seven.json', '{ "deck": [1, 2, 6], "hand": [3, 4] }');
    const { advice } = await json('solve open.mjs --from seven.json');
    expect(advice.map(({ action, score }) => [action, score.lower])).toEqual([
      ['stand', expect.closeTo(7)],
      ['hit', expect.closeTo(17 / 3)],
    ]);
  });

  it("suggests none of the library's paths for a table", async () => {
    expect((await inProcess('solve open.mjs --table x,y')).stderr).toContain('such as deck.0, deck.1, hand.0.\n');
  });

  it('blames long runs for a spent budget only where there is no key', async () => {
    write('keyed.mjs', PIG.replace('setup:', 'key: ({ banked, turn, pot }) => [banked, turn, pot], setup:'));
    const warnings = async (file) => (await json(`solve ${file} --set goal=100 --max-states 40`)).warnings;
    expect(await warnings('pig.mjs')).toEqual([expect.stringContaining('Give the script a key')]);
    expect(await warnings('keyed.mjs')).toEqual([]);
  });

  it("labels an equilibrium's openings in words, and leaves the private part of a view out of the JSON", async () => {
    expect((await inProcess('solve kuhn.mjs')).stdout).toContain(
      'Seat 0: bet. deck: 1 unseen card; hands of seat 0: 1 unseen card; hands of seat 1: 3; Seat 1 is asked.\n',
    );
    const { openings } = await json('solve kuhn.mjs');
    expect(openings[0].history[0].view.script).toEqual({ asking: [{ seat: 0, label: null }] });
  });
});

it('searches a script with secrets, whose module has no sampler', async () => {
  const { difference } = await json('compare kuhn.mjs --policy search --policy random --iterations 30 --games 200');
  expect(difference.lower).toBeGreaterThan(0);
});

it('falls back on search for a hint where an equilibrium has lost its history', async () => {
  await inProcess('play kuhn.mjs --seed 1 --bot 1=random --save dealt.json', 'q\n');
  const { stdout } = await inProcess('play kuhn.mjs --from dealt.json --bot 1=random', '?\nq\n');
  expect(stdout).toMatch(/Hint: what a short search would play.*\n(check|bet)\n/);
});
