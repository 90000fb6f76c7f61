// Plays a run again from a guess at all that a seat did not see, and says how far the run agrees with what it did see.
import type { PolicyContext } from '../game/game.js';
import { equal } from '../json/compare.js';
import { isRecord } from '../json/tree.js';
import type { Call, Draw, Source } from '../random/call.js';
import { createDice, type Dice } from '../random/dice.js';
import type { Deal, Network } from './card-routes.js';
import { type Card, compareCards, removeCard } from './cards.js';
import { isLibraryEvent } from './context.js';
import { type BareState, type BoundScript, Interpreter, type RunRecord } from './interpreter.js';
import { askingOf, changedFields, type SeenRun, viewEvent, visibleFields } from './views.js';
import { heldAt, sees, writeZones } from './zones.js';

/** All that a seat knows when it has to decide. */
export interface Evidence {
  readonly script: BoundScript;
  readonly context: PolicyContext;
  readonly run: SeenRun;
  readonly network: Network;
  /** The fields of the seat's view now, as `visibleFields` gives them. */
  readonly fields: BareState;
}

/** One draw of the dice, or the choice of an answer that the seat did not see. */
export interface Choice {
  readonly call: Call;
  readonly draw: Draw;
  /** For an answer or a `pick`, the list into which the draw is an index. */
  readonly items?: readonly unknown[];
}

/** A deal, and for each step of the run its choices in order. A choice that is missing is made at random. */
export interface Guess {
  readonly deal: Deal;
  readonly choices: readonly (readonly (Choice | undefined)[])[];
}

/** A guess that has been played, with its missing choices filled in as far as it got. */
export interface Trial extends Guess {
  /** The first step that the seat would have seen differently, or the last step if there is none. */
  readonly step: number;
  /** How many values differ in that step. It is `Infinity` if the step could not be played. */
  readonly distance: number;
  /** The game in play, if the whole run fits. */
  readonly fit?: Interpreter;
  /** If the step's action was not legal, the actions that were. */
  readonly offered?: readonly unknown[];
  /** What the rules threw, as they may in a state that no real game reaches. */
  readonly thrown?: unknown;
}

/** Plays a guess up to the first step that does not fit the evidence. `roll` makes the missing choices. */
export function playGuess(evidence: Evidence, guess: Guess, roll: Source): Trial {
  const { script, context, run, network } = evidence;
  const { deal } = guess;
  const choices = [...guess.choices];
  let step = 0;
  let made: Choice[] = [];
  /** For each event that the seat has been told in this step, how many of its values differ from what it saw. */
  let events: number[] = [];
  /** How many cards an unseen move has taken to a place from which they cannot come to be seen. */
  let strays = 0;
  let game!: Interpreter;

  const chooser = createDice((call) => {
    const earlier = guess.choices[step]?.[made.length];
    const choice = earlier && equal(earlier.call, call) ? earlier : { call, draw: roll(call) };
    made.push(choice);
    return choice.draw;
  });
  const nextEvent = (): unknown => run.steps[step]!.events[events.length];

  /** A draw between zones takes the cards that the seat saw it take, or that it saw later. */
  const dice: Dice = {
    ...chooser,
    pick(items, label) {
      const picked = chooser.pick(items, label);
      made.push({ ...made.pop()!, items: [...items] });
      return picked;
    },
    deal<Item>(pile: Item[], count: number, label?: string): Item[] {
      const event = nextEvent();
      if (!isLibraryEvent(event) || event.type !== 'moved' || label !== `${event.from} to ${event.to}`)
        return chooser.deal(pile, count, label);
      const unseen = network.unseenMoves.get(event);
      const wanted = unseen ? deal.routed[unseen.moved.index]! : event.cards;
      const rest = [...pile].sort(compareCards);
      const drawn = wanted.filter((card) => card !== null && removeCard(rest, card));
      if (unseen) for (const card of deal.routed[unseen.stayed.index]!) removeCard(rest, card);
      if (drawn.length > count || drawn.length + rest.length < count) return chooser.deal(pile, count, label);
      if (drawn.length < count) drawn.push(...chooser.deal(rest, count - drawn.length, label));
      return drawn.sort(compareCards) as Item[];
    },
  };

  function emit(event: unknown): undefined {
    const seen = viewEvent(event, context.seat);
    if (seen === null) return;
    const unseen = network.unseenMoves.get(nextEvent());
    if (unseen && isLibraryEvent(event) && event.type === 'moved') {
      strays += countMissing(deal.routed[unseen.moved.index]!, event.cards);
      strays += countMissing(deal.routed[unseen.stayed.index]!, game.zones.cards[unseen.from.index]!);
    }
    // An event may hold parts of the state, so it is compared before the rules go on.
    events.push(distanceOf(seen, nextEvent()));
  }

  /** Plays the step's action, or a random one if the seat did not see it. Returns false if that cannot be done. */
  function answer(seat: number, action: unknown): boolean {
    const question = game.scheduler.questions[seat];
    const isOwn = seat === context.seat;
    if (action === null && !isOwn && question && !question.open) {
      game.play(seat, dice.pick(question.actions), dice, emit);
      return true;
    }
    const isListed = (listed: unknown): boolean => equal(listed, action);
    const isLegal = question?.actions.some(isListed)
      ? isOwn || question.open
      : script.definition.anytime?.actions(game.state as never, script.config, seat).some(isListed);
    if (isLegal) game.play(seat, action, dice, emit);
    return !!isLegal;
  }

  try {
    let before: BareState = {};
    for (; ; step++) {
      const seen = run.steps[step]!;
      [choices[step], events] = [(made = []), []];
      if (step === 0) {
        const onStart = (started: Interpreter): void => void (before = visibleFields((game = started), context.seat));
        Interpreter.replay(script, startOf(evidence, deal), { dice, emit, onStart });
      } else if (!answer(seen.seat!, seen.action)) {
        const offered = game.scheduler.questions[seen.seat!]?.actions ?? [];
        return { deal, choices, step, distance: Infinity, offered };
      }
      if (game.runs > 1) return { deal, choices, step, distance: Infinity };

      const after = visibleFields(game, context.seat);
      let distance = strays + distanceOf(askingOf(game), seen.asking);
      distance += distanceOf(changedFields(script.layout, before, after), seen.changed);
      for (const each of events) distance += each;
      for (const event of seen.events.slice(events.length)) distance += distanceOf(undefined, event);
      const isLast = step === run.steps.length - 1;
      if (isLast) {
        const actions = game.scheduler.questions[context.seat]?.actions ?? [];
        distance += distanceOf(after, evidence.fields) + Number(!equal(actions, context.actions));
      }
      if (distance > 0) return { deal, choices, step, distance };
      if (isLast) return { deal, choices, step, distance, fit: game };
      before = after;
    }
  } catch (thrown) {
    return { deal, choices, step, distance: Infinity, thrown };
  }
}

/** Returns the record of a run that begins with this deal. The other seats know only what they see. */
function startOf({ script, context, run, network }: Evidence, deal: Deal): RunRecord {
  const { layout } = script;
  const hidden = layout.places.map((): Card[] => []);
  for (const { edge, place } of network.starts) hidden[place.index]!.push(...deal.routed[edge.index]!);
  for (const { card, place } of deal.loose) hidden[place.index]!.push(card);
  return {
    start: writeZones(layout, { ...run.start }, (place) =>
      sees(context.seat, place) ? heldAt(run.start, place) : hidden[place.index],
    ),
    known: Array.from({ length: layout.seats + 1 }, (_, slot) =>
      slot === context.seat + 1 ? run.groups.slice(1) : [],
    ),
  };
}

function countMissing(wanted: readonly Card[], sorted: readonly Card[]): number {
  const left = [...sorted];
  return wanted.filter((card) => !removeCard(left, card)).length;
}

/** Counts the values in which two pieces of JSON differ. It is 0 exactly when they are equal. */
function distanceOf(a: unknown, b: unknown): number {
  if (equal(a, b)) return 0;
  const [first, second] = [a, b].map((value) => (isRecord(value) || Array.isArray(value) ? (value as BareState) : {}));
  let distance = 0;
  for (const key in { ...first, ...second }) distance += distanceOf(first![key], second![key]);
  return Math.max(distance, 1);
}
