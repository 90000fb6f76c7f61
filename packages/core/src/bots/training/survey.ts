// Plays a game at random before training, to see how large its numbers are, what its lists are like, how its scores
// spread and which actions have many outcomes. The bot's features follow from this, so no game has to describe itself.
import type { Dice } from '../../random/dice.js';
import { earnedScores } from '../../runner/playout.js';
import { requireActions } from '../../runner/policies.js';
import { playoutRunnerOf, type Runner, successor } from '../../runner/runner.js';
import type { Shape } from './features.js';
import { createOutcomes, forEachOutcome, kindOf, readable } from './rater.js';

/** What random play showed of a game before it was first trained. A model keeps it, since its features depend on it. */
export interface Survey {
  readonly view: Shape;
  readonly action: Shape;
  /** How much louder an action's features are than a view's. A large view would drown the few that tell actions apart. */
  readonly actionEmphasis: number;
  /** How far the scores spread, and their mean. The network's output is on this scale. */
  readonly scale: number;
  readonly offset: number;
  /** The kinds of action that had too many outcomes to look ahead. */
  readonly wideKinds: readonly string[];
  /** Whether the game has two seats, no secrets, and scores that always summed to the two ends of `scoreRange`. */
  readonly isZeroSum: boolean;
  /** The mean number of decisions that a seat made in a game. */
  readonly decisions: number;
}

/** The survey begins no new game after this many steps, and cuts off any one game at `MAX_STEPS`. */
const SURVEY_STEPS = 3000;
const MAX_STEPS = 1000;

/** The survey looks at no more than this many actions of each decision. */
const SURVEYED_ACTIONS = 8;

/** A view of up to `SMALL_VIEW` values gives actions an emphasis of 1, which then rises with the size of the view. */
const [SMALL_VIEW, VALUES_PER_EMPHASIS, MAX_EMPHASIS] = [16, 2, 10];

/** Surveys a game under the runner's config. */
export function surveyGame(runner: Runner, dice: Dice): Survey {
  const {
    seats,
    hidden,
    scoreRange: [min, max],
  } = runner;
  const live = playoutRunnerOf(runner);
  const [view, action]: [Shape, Shape] = [{}, {}];
  const outcomes = createOutcomes();
  const wideKinds = new Set<string>();
  const results: (readonly number[])[] = [];
  let [games, steps, decisions, values] = [0, 0, 0, 0];
  for (; steps < SURVEY_STEPS; games++, steps++) {
    let state = live.copy.run(live.start(dice));
    for (const end = steps + MAX_STEPS; steps < end && !live.outcome(state); steps++) {
      const seat = live.actor(state);
      const actions = requireActions(live, state, seat);
      const seen = live.view(state, seat);
      widen(view, readable(runner, seen), seats);
      values += countValues(readable(runner, seen));
      for (let count = 0; count < Math.min(actions.length, SURVEYED_ACTIONS); count++) {
        const one = actions.length > SURVEYED_ACTIONS ? dice.pick(actions) : actions[count];
        widen(action, one, seats);
        if (hidden || wideKinds.has(kindOf(one))) continue;
        if (!forEachOutcome(outcomes, () => successor(runner, seen, one, outcomes.dice, seat)))
          wideKinds.add(kindOf(one));
      }
      if (actions.length > 1) decisions++;
      state = successor(live, state, dice.pick(actions), dice, seat);
    }
    const scores = live.outcome(state)?.scores ?? earnedScores(live, state);
    if (scores) results.push([...scores]);
  }

  const scores = results.flat();
  const total = Number.isFinite(min + max) ? min + max : 0;
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  const spread = Math.max(...scores) - Math.min(...scores);
  return {
    view,
    action,
    actionEmphasis: Math.min(
      MAX_EMPHASIS,
      1 + Math.max(0, Math.floor((values / steps - SMALL_VIEW) / VALUES_PER_EMPHASIS)),
    ),
    scale: [spread, max - min, 1].find((width) => width > 0 && width < Infinity)!,
    offset: [mean, min, 0].find(Number.isFinite)!,
    wideKinds: [...wideKinds],
    isZeroSum: seats === 2 && !hidden && spread > 0 && results.every(([first, second]) => total === first! + second!),
    decisions: Math.max(1, decisions / games / seats),
  };
}

/** Counts the numbers, strings and booleans in a JSON tree. */
function countValues(tree: unknown): number {
  if (typeof tree !== 'object') return 1;
  return Object.values(tree ?? {}).reduce((count: number, part) => count + countValues(part), 0);
}

/** An object with more keys than this is a dictionary, whose further keys get no shape of their own. */
const MAX_FIELDS = 500;

/** Widens a shape to take in one more value. */
function widen(shape: Shape, value: unknown, seats: number): void {
  if (typeof value === 'number') {
    if (Number.isFinite(value)) shape.largest = Math.max(shape.largest ?? 0, Math.abs(value));
    if (!(Number.isInteger(value) && value >= 0 && value < seats)) shape.isQuantity = true;
  } else if (Array.isArray(value)) {
    const [least, most] = shape.lengths ?? [value.length, value.length];
    shape.lengths = [Math.min(least, value.length), Math.max(most, value.length)];
    const unsorted = (shape.unsorted ??= [false, false]);
    for (const [index, item] of (value as string[]).entries()) {
      widen((shape.items ??= {}), item, seats);
      if (index === 0) continue;
      const isComparable = typeof item !== 'object' && typeof value[index - 1] === typeof item;
      unsorted[0] ||= !isComparable || value[index - 1] > item;
      unsorted[1] ||= !isComparable || value[index - 1] < item;
    }
  } else if (typeof value === 'object' && value !== null) {
    const fields = (shape.fields ??= {});
    for (const [key, part] of Object.entries(value)) {
      if (!Object.hasOwn(fields, key) && key !== '__proto__' && Object.keys(fields).length < MAX_FIELDS)
        fields[key] = {};
      if (Object.hasOwn(fields, key)) widen(fields[key]!, part, seats);
    }
  }
}
