// The sampler that every script with secrets has. It makes up a whole state from one seat's view alone.
//
// It guesses the deal, the dice and the unseen answers of the current run, plays the run again, and keeps the guess if
// the seat would have seen the same. The first guesses are independent, which is rejection sampling and has no bias.
// Where fits are rare it turns to local search: it changes a little of the best guess so far, and keeps the change
// unless the run then agrees less far. So the cost of each public roll adds to the others, and does not multiply them.
import { RollstepError } from '../api/errors.js';
import type { PolicyContext } from '../game/game.js';
import { show } from '../json/show.js';
import { type Draw, rollingWith } from '../random/call.js';
import type { Dice } from '../random/dice.js';
import { validateUntrusted } from '../validation/schema.js';
import { type Deal, isSameCard, type LooseCard, networkOf, randomDeal } from './card-routes.js';
import { type Choice, type Evidence, type Guess, playGuess, type Trial } from './guessed-run.js';
import type { BareState, BoundScript } from './interpreter.js';
import { type StoredState, storedStateOf } from './stored-state.js';
import { hidesFields, type ScriptView } from './views.js';
import { sees } from './zones.js';

/** The sampler gives up after playing the run this many times. */
const MAX_TRIES = 20_000;

/** How many independent guesses come before local search. */
const INDEPENDENT_TRIES = 40;

/** Local search starts afresh after this many tries with no progress, and is then twice as patient. */
const PATIENCE = 200;

/** Local search stops at the edge of the guesses that fit, so it walks on among them for this many tries. */
const MIXING_TRIES = 16;

/** Returns a random state of which this is the seat's view, and in which the seat has the context's actions. */
export function sampleState(script: BoundScript, view: unknown, context: PolicyContext): StoredState {
  const { fit } = findFit(evidenceOf(script, view, context));
  const state = storedStateOf(fit!);
  // The stored form of knowledge is canonical, and a seat that was told nothing may still know where equal cards lie.
  const known = fit!.storedKnowledge(fit!.run);
  const { start, known: _guessed, ...played } = state.script.run;
  return { ...state, script: { ...state.script, run: { start: start!, ...(known && { known }), ...played } } };
}

function evidenceOf(script: BoundScript, view: unknown, context: PolicyContext): Evidence {
  const { layout, definition } = script;
  const run = (view as Partial<ScriptView> | undefined)?.script?.run;
  if (!run?.steps) {
    const expected = `a seat's view of a game of ${layout.id} that is not over`;
    throw new RollstepError('invalid-argument', `The sampler needs ${expected}; got ${show(view)}.`);
  }
  const without = (state: BareState, isLeftOut: (key: string) => boolean): BareState =>
    Object.fromEntries(Object.entries(state).filter(([key]) => key !== 'script' && !isLeftOut(key)));
  const isZone = (key: string): boolean => layout.keys.has(key);
  if (hidesFields(script)) {
    const start = validateUntrusted(definition.state, without(run.start, isZone), 'view');
    if (!start.ok) throw noState(script, context, `(${start.problem})`);
  }
  const fields = without(view as BareState, (key) => !hidesFields(script) && isZone(key));
  return { script, context, run, fields, network: networkOf(layout, context.seat, run) };
}

function noState(script: BoundScript, { seat }: PolicyContext, why: string, cause?: unknown): RollstepError {
  const mend = hidesFields(script)
    ? 'What hidden.view hides cannot be guessed, so give the script hidden.sample'
    : 'Make the run shorter, by returning from the script after each turn or trick, or give the script hidden.sample';
  return new RollstepError(
    'unsolvable',
    `No state of ${script.layout.id} was found that fits what seat ${seat} has seen ${why}. ${mend}.`,
    cause === undefined ? undefined : { cause },
  );
}

/** Positive if the first trial agrees further with the evidence than the second, and 0 if they agree as far. */
function compareTrials(a: Trial, b: Trial): number {
  return a.step - b.step || Number(a.distance < b.distance) - Number(a.distance > b.distance);
}

function findFit(evidence: Evidence): Trial {
  const { script, context, network } = evidence;
  const { dice } = context;
  const roll = rollingWith(dice);
  let tries = 0;
  let thrown: unknown;

  function countTry(): void {
    if (++tries > MAX_TRIES) throw noState(script, context, `in ${MAX_TRIES.toLocaleString('en')} tries`, thrown);
  }

  function play(guess: Guess): Trial {
    countTry();
    const trial = playGuess(evidence, guess, roll);
    thrown ??= trial.thrown;
    return trial;
  }

  function playFresh(): Trial {
    let deal: Deal | undefined;
    while (!(deal = randomDeal(network, dice))) countTry();
    return playRepaired({ deal, choices: [] });
  }

  /** Plays a guess, and mends its deal for as long as cards can be blamed for an action that is not legal. */
  function playRepaired(guess: Guess): Trial {
    const blamed: LooseCard[] = [];
    let trial = play(guess);
    for (let deal: Deal | undefined; (deal = withoutBlamedCards(evidence, trial, blamed)); )
      trial = play({ deal, choices: trial.choices });
    return trial;
  }

  /** Tries one change to a trial, and returns the trial to go on from. */
  function improve(trial: Trial): Trial {
    const hinted = !trial.fit && hasChoices(trial) && dice.chance(1, 4) ? withSeenValues(evidence, trial) : undefined;
    const next = hinted ? play(hinted) : playRepaired(withRandomChange(evidence, trial));
    // A value that was seen is no fair draw, so it is kept only if it explains something.
    return compareTrials(next, trial) >= (hinted ? 1 : 0) ? next : trial;
  }

  for (let count = 0; count < INDEPENDENT_TRIES; count++) {
    const trial = playFresh();
    if (trial.fit) return trial;
  }
  for (let patience = PATIENCE; ; patience *= 2) {
    let best = playFresh();
    for (let stalled = 0; !best.fit && stalled < patience; stalled++) {
      const next = improve(best);
      if (compareTrials(next, best) > 0) stalled = 0;
      best = next;
    }
    if (!best.fit) continue;
    tries = 0;
    for (let count = 0; count < MIXING_TRIES; count++) best = improve(best);
    return best;
  }
}

/** Returns a trial with a few of its choices changed. Those of the latest step are the likeliest to be at fault. */
function withChoices(trial: Trial, dice: Dice, change: (choice: Choice) => Choice | undefined): Guess {
  const { deal, step } = trial;
  const all = trial.choices.slice(0, step + 1).flatMap((made, at) => made.map((_, index) => [at, index] as const));
  const latest = all.filter(([at]) => at === step);
  const suspects = !trial.fit && latest.length > 0 && dice.chance(2, 3) ? latest : all;
  const choices = trial.choices.map((made) => [...made]);
  do {
    const [at, index] = dice.pick(suspects);
    choices[at]![index] = change(trial.choices[at]![index]!);
  } while (dice.chance(2, 5));
  return { deal, choices };
}

const hasChoices = ({ choices, step }: Trial): boolean => choices.some((made, at) => at <= step && made.length > 0);

/** Changes the deal, or forgets a few choices so that they are made afresh. */
function withRandomChange({ context: { dice }, network }: Evidence, trial: Trial): Guess {
  const { deal, choices } = trial;
  if (hasChoices(trial) && (network.edges.length === 0 || dice.chance(2, 3)))
    return withChoices(trial, dice, () => undefined);
  return { deal: (dice.chance(1, 2) ? withSwap(deal, dice) : randomDeal(network, dice)) ?? deal, choices };
}

function withSwap({ routed, loose }: Deal, dice: Dice): Deal | undefined {
  if (loose.length === 0) return undefined;
  const swapped = [...loose];
  return swapAway(swapped, dice.int(0, loose.length - 1), () => true, dice) ? { routed, loose: swapped } : undefined;
}

/** Swaps a card with a random one of its group that lies elsewhere and is allowed. Returns false if there is none. */
function swapAway(loose: LooseCard[], at: number, isAllowed: (other: LooseCard) => boolean, dice: Dice): boolean {
  const one = loose[at]!;
  const others = loose.filter((other) => other.group === one.group && other.place !== one.place && isAllowed(other));
  if (others.length === 0) return false;
  const other = dice.pick(others);
  loose[loose.indexOf(other)] = { ...other, card: one.card };
  loose[at] = { ...one, card: other.card };
  return true;
}

/**
 * When a seat was seen to play an action that the guess does not allow, the cards that it is offered instead are likely
 * to be the reason, as when it must follow suit. This adds them to `blamed`, and swaps them out of that seat's zones.
 * It returns `undefined` if there is nothing new to blame, or nothing to swap.
 */
function withoutBlamedCards({ context, run }: Evidence, trial: Trial, blamed: LooseCard[]): Deal | undefined {
  if (!trial.offered) return undefined;
  const { seat } = run.steps[trial.step]!;
  const named = valuesIn(trial.offered);
  const isBlamed = (card: unknown, { place }: LooseCard): boolean =>
    blamed.some((other) => other.place === place && isSameCard(other.card, card));
  const loose = [...trial.deal.loose];
  const culprits = loose.filter(
    (one) => sees(seat, one.place) && !isBlamed(one.card, one) && named.some((value) => isSameCard(one.card, value)),
  );
  blamed.push(...culprits);
  let hasSwapped = false;
  for (const one of culprits) {
    const isAllowed = (other: LooseCard): boolean => !isBlamed(other.card, one) && !isBlamed(one.card, other);
    const at = loose.indexOf(one);
    if (at >= 0 && swapAway(loose, at, isAllowed, context.dice)) hasSwapped = true;
  }
  return hasSwapped ? { routed: trial.deal.routed, loose } : undefined;
}

/**
 * Sets a few choices to values that the seat saw in the latest step, or swaps two items of a shuffle. This finds draws
 * and sealed answers that have too many results to hit by chance.
 */
function withSeenValues({ context: { dice }, run }: Evidence, trial: Trial): Guess {
  const { events, changed } = run.steps[trial.step]!;
  const seen = valuesIn([events, changed]);
  const countSeen = (item: unknown): number => valuesIn([item]).filter((value) => seen.includes(value)).length;

  function drawsFor({ call, draw, items }: Choice): unknown[] {
    if (items) {
      const counts = items.map(countSeen);
      const most = counts.reduce((a, b) => Math.max(a, b));
      return [...counts.keys()].filter((index) => counts[index] === most);
    }
    const swapped = Array.isArray(draw) ? [...(draw as number[])] : [];
    if (swapped.length > 1) {
      const [i, j] = dice.deal([...swapped.keys()], 2) as [number, number];
      [swapped[i], swapped[j]] = [swapped[j]!, swapped[i]!];
    }
    return [...seen, swapped].filter((value) => call.kind.fits(call, value));
  }

  return withChoices(trial, dice, (choice) => {
    const draws = drawsFor(choice);
    return draws.length > 0 ? { ...choice, draw: dice.pick(draws) as Draw } : choice;
  });
}

/** Lists everything inside a piece of JSON, at every depth. */
function valuesIn(json: unknown): unknown[] {
  if (typeof json !== 'object' || json === null) return [];
  return Object.values(json).flatMap((value: unknown) => [value, ...valuesIn(value)]);
}
