// Yahtzee, for one, with no jokers and no bonus for a second Yahtzee. Roll five dice up to three times, keeping any
// between rolls, then score them in an open box. Reaching 63 in the upper boxes, ones to sixes, earns 35 more.
// Play it with `npx rollstep play examples/yahtzee.ts`. All 13 boxes are too many to solve: choose some in the config.
import { defineGame, type Policy, type Text, type TypesOf } from 'rollstep';
import * as z from 'zod';

const UPPER = ['ones', 'twos', 'threes', 'fours', 'fives', 'sixes'] as const;
const LOWER = [
  'three-of-a-kind',
  'four-of-a-kind',
  'full-house',
  'small-straight',
  'large-straight',
  'yahtzee',
  'chance',
] as const;
const BONUS = { from: 63, points: 35 };

const box = z.enum([...UPPER, ...LOWER]);
/** Dice, highest first. */
const faces = z.array(z.int().min(1).max(6)).max(5);
type Box = z.infer<typeof box>;
type Faces = readonly number[];

const highestFirst = (a: number, b: number): number => b - a;
const sum = (dice: Faces): number => dice.reduce((total, die) => total + die, 0);
const count = (dice: Faces, face: number): number => dice.filter((die) => die === face).length;
const alike = (dice: Faces): number[] => dice.map((die) => count(dice, die));
const hasRun = (dice: Faces, length: number): boolean =>
  dice.some((low) => new Set(dice.filter((die) => die >= low && die < low + length)).size === length);

const POINTS: Record<Box, (dice: Faces) => number> = {
  ones: (dice) => count(dice, 1),
  twos: (dice) => 2 * count(dice, 2),
  threes: (dice) => 3 * count(dice, 3),
  fours: (dice) => 4 * count(dice, 4),
  fives: (dice) => 5 * count(dice, 5),
  sixes: (dice) => 6 * count(dice, 6),
  'three-of-a-kind': (dice) => (Math.max(...alike(dice)) >= 3 ? sum(dice) : 0),
  'four-of-a-kind': (dice) => (Math.max(...alike(dice)) >= 4 ? sum(dice) : 0),
  'full-house': (dice) => (alike(dice).includes(3) && alike(dice).includes(2) ? 25 : 0),
  'small-straight': (dice) => (hasRun(dice, 4) ? 30 : 0),
  'large-straight': (dice) => (hasRun(dice, 5) ? 40 : 0),
  yahtzee: (dice) => (alike(dice).includes(5) ? 50 : 0),
  chance: sum,
};

/** Each different choice of dice to keep, short of all five. */
function keeps(dice: Faces): number[][] {
  let found: number[][] = [[]];
  for (const face of new Set(dice)) {
    const some = Array.from({ length: count(dice, face) + 1 }, (_, kept) => Array<number>(kept).fill(face));
    found = found.flatMap((keep) => some.map((more) => [...keep, ...more]));
  }
  return found.filter((keep) => keep.length < 5);
}

const total = ({ upper, lower }: { upper: number; lower: number }): number =>
  upper + (upper >= BONUS.from ? BONUS.points : 0) + lower;

const yahtzee = defineGame({
  id: 'yahtzee',
  version: 1,
  config: z.strictObject({
    boxes: z
      .array(box)
      .min(1)
      .refine((boxes) => new Set(boxes).size === boxes.length, 'A box may be listed only once')
      .default(box.options),
  }),
  state: z.strictObject({
    dice: faces,
    rolls: z.int().min(0).max(3),
    open: z.array(box),
    upper: z.int().min(0),
    lower: z.int().min(0),
  }),
  action: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('roll'), keep: faces }),
    z.strictObject({ type: z.literal('score'), box }),
  ]),
  event: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('rolled'), dice: faces }),
    z.strictObject({ type: z.literal('scored'), box, points: z.int() }),
  ]),

  setup: ({ config }) => ({ dice: [], rolls: 0, open: [...config.boxes], upper: 0, lower: 0 }),

  actions: ({ dice, rolls, open }) => [
    ...(rolls > 0 ? open.map((name) => ({ type: 'score' as const, box: name })) : []),
    ...(rolls < 3 ? keeps(dice).map((keep) => ({ type: 'roll' as const, keep })) : []),
  ],

  refuse({ dice, rolls, open }, action) {
    if (action.type === 'score') {
      if (rolls === 0) return 'Roll first.';
      return open.includes(action.box) ? undefined : 'That box is not open.';
    }
    if (rolls === 3) return 'You have had three rolls. Score a box.';
    const isOnTable = keeps(dice).some((keep) => keep.join() === action.keep.join());
    return isOnTable ? undefined : 'Keep up to four of the dice on the table, highest first.';
  },

  apply(state, action, { dice, emit }) {
    if (action.type === 'roll') {
      const rolled = dice.pool(5 - action.keep.length, 6, 'dice');
      state.dice = [...action.keep, ...rolled].sort(highestFirst);
      state.rolls++;
      return emit({ type: 'rolled', dice: rolled });
    }
    const points = POINTS[action.box](state.dice);
    state[UPPER.some((name) => name === action.box) ? 'upper' : 'lower'] += points;
    state.open = state.open.filter((name) => name !== action.box);
    state.dice = [];
    state.rolls = 0;
    emit({ type: 'scored', box: action.box, points });
  },

  outcome: (state) => (state.open.length > 0 ? null : { result: 'finished', scores: [total(state)] }),

  scoreRange: ({ boxes }) => [0, 50 * boxes.length],
  earned: (state) => [total(state)],
  // Points already scored change nothing that is to come, except how far off the bonus is.
  key: ({ dice, rolls, open, upper }) => [dice, rolls, open, Math.min(upper, BONUS.from)],

  invariants: {
    'five dice lie on the table once they are rolled': ({ dice, rolls }) => dice.length === (rolls > 0 ? 5 : 0),
    'the dice lie highest first': ({ dice }) => dice.every((die, index) => die <= (dice[index - 1] ?? 6)),
    'every open box is on the card': ({ open }, { boxes }) => open.every((name) => boxes.includes(name)),
  },
});

export default yahtzee;

type Yahtzee = TypesOf<typeof yahtzee>;
type State = Yahtzee['state'];

export const text: Text<Yahtzee> = {
  scene: (state) =>
    `Score: ${total(state)}, with ${state.upper} of ${BONUS.from} in the upper boxes.\n` +
    `Dice after roll ${state.rolls} of 3: ${state.dice.join(' ')}\n` +
    `Open: ${state.open.map((name) => `${name} (${POINTS[name](state.dice)})`).join(', ')}`,
  prompt: 'Type the dice to keep, such as "6 6", or "roll" to keep none, or a box to score:',
  read(line) {
    const words = line.trim().toLowerCase();
    const named = box.safeParse(words.replace(/^score\s+/, '').replace(/\s+/g, '-'));
    if (named.success) return { kind: 'play', actions: [{ type: 'score', box: named.data }] };
    if (!/^(roll|(keep)?([\s,]*[1-6]){1,4})$/.test(words)) {
      return { kind: 'mistake', message: 'That is neither one to four dice, "roll" nor a box.' };
    }
    const keep = (words.match(/\d/g) ?? []).map(Number).sort(highestFirst);
    return { kind: 'play', actions: [{ type: 'roll', keep }] };
  },
  automatic: (action) => action.type === 'roll',
  action(action) {
    if (action.type === 'score') return `score ${action.box}`;
    return action.keep.length > 0 ? `keep ${action.keep.join(' ')}` : 'roll';
  },
  event: (event) =>
    event.type === 'rolled' ? `You roll ${event.dice.join(' ')}.` : `You score ${event.points} in ${event.box}.`,
  outcome: ({ scores }) => `The card is full, with ${scores[0]} points.`,
};

/** Scores the box that pays most now. */
const takeMost = ({ dice, open }: State): Yahtzee['action'] => ({
  type: 'score',
  box: open.reduce((best, name) => (POINTS[name](dice) > POINTS[best](dice) ? name : best)),
});

export const policies: Record<'one-roll' | 'most-alike', Policy<Yahtzee>> = {
  'one-roll': (state) => (state.rolls === 0 ? { type: 'roll', keep: [] } : takeMost(state)),
  'most-alike'(state) {
    const counts = alike(state.dice);
    const commonest = state.dice[counts.indexOf(Math.max(...counts))];
    const keep = state.dice.filter((die) => die === commonest);
    return state.rolls < 3 && keep.length < 5 ? { type: 'roll', keep } : takeMost(state);
  },
};

export const measures = {
  score: (state: State): number => total(state),
  upper: ({ upper }: State): number => upper,
  bonus: ({ upper }: State): number => Number(upper >= BONUS.from),
};
