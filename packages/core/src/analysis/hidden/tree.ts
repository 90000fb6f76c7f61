// Builds a game's tree in sequence form, by playing every action and every outcome of the dice. It assumes that play
// ends, and refuses a tree that is too large. It also warns if seats that act at once can see each other's choices.

import { brokenRule } from '../../api/errors.js';
import type { Outcome } from '../../game/definition.js';
import type { Policy, SeenMoment } from '../../game/game.js';
import type { Rules } from '../../game/rules.js';
import { canonical } from '../../json/canonical.js';
import { equal } from '../../json/compare.js';
import { copy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { roll } from '../../random/dice.js';
import { createRng } from '../../random/rng.js';
import { requireActions, validateChoice } from '../../runner/policies.js';
import type { Runner } from '../../runner/runner.js';
import { TreeSet } from '../../runner/tree-store.js';
import { policyChoices } from '../exact/explore/policy-space.js';
import { cancellationOf, type ExactOptions, limitsOf, PROGRESS_EVERY } from '../exact/options.js';
import { checkConstantSum, peekWarnings, unsolvable } from '../exact/warnings.js';
import { type Branch, Expander, showTrail, type Trail } from './expander.js';
import { ALONE, GOES_ON, ObservationHistories, OPENS } from './observations.js';
import { type Decisions, type InfoSet, Payoffs, type SequenceForm } from './sequence-form.js';
import { sightOf } from './strategy.js';

/** An unfinished history that waits to be expanded. */
interface Node {
  readonly state: unknown;
  /** The chance that the dice and the other seats' policies lead to this history. */
  readonly chance: number;
  /** For each seat, the id of its observation history. */
  readonly seen: readonly number[];
  /** For each decider, the id of the sequence of its own choices so far. */
  readonly sequences: readonly number[];
  /** The seats that could act in the previous step, if that step was in a round in which several seats act at once. */
  readonly round: readonly number[] | undefined;
  readonly trail: Trail;
}

/** Lets the seats that play a policy make mistakes: each takes any listed action with a tiny chance. */
export interface Mistakes {
  /**
   * The decider's observation history, as the text of each step's sight. The tree keeps only the histories that match
   * it, and no seat makes a mistake after its end.
   */
  readonly along?: readonly string[];
}

/** The total chance of a mistake at each decision of a seat that plays a policy. */
const MISTAKE_CHANCE = 1e-6;

/** Roughly how many bytes of heap an information set and its trail take. */
const INFO_SET_BYTES = 400;

/** Builds a game's tree, depth first. The seats in `seats` try every action, and each other seat plays its policy. */
export function buildTree(
  runner: Runner,
  seats: readonly number[],
  policies: readonly Policy[],
  options: ExactOptions,
  mistakes?: Mistakes,
): SequenceForm {
  const { maxStates, maxBytes } = limitsOf(options);
  const observations = Array.from({ length: runner.seats }, (_, seat) => new ObservationHistories(runner, seat));
  const deciders = seats.map(
    (seat): Decisions => ({ seat, observations: observations[seat]!, infoSets: [], sequences: 1 }),
  );
  const infoSets = observations.map((): (InfoSet | undefined)[] => []);
  const mixes = observations.map((): ({ mix: readonly (readonly [unknown, number])[] } & Offer)[] => []);
  const [expander, payoffs, stack] = [new Expander(runner), new Payoffs(), [] as Node[]];
  const [scoresSeen, outcomes] = [new TreeSet(runner.createCodec()), [] as Outcome[]];
  let openChoice: string | undefined;
  let history!: () => readonly SeenMoment[];
  const choicesOf = policyChoices(runner, policies, () => history());

  /**
   * Adds the branches of one step. A finished branch becomes a payoff, and an unfinished one is pushed on the stack.
   */
  function addBranches(
    from: Node | undefined,
    seat: number | null,
    action: unknown,
    sequences: readonly number[],
    chance: number,
    branches: readonly Branch[],
    actors?: readonly number[],
  ): void {
    const goesOn = from?.round !== undefined && actors!.every((actor) => from.round!.includes(actor));
    const round = goesOn ? GOES_ON : actors && actors.length > 1 ? OPENS : ALONE;
    for (const branch of branches) {
      const { state, events, draws } = branch;
      const outcome = runner.outcome(state);
      if (outcome) {
        if (scoresSeen.intern(outcome.scores) === outcomes.length) outcomes.push(copy(outcome));
        payoffs.add(sequences[0]!, sequences[1] ?? 0, chance * branch.chance * outcome.scores[seats[0]!]!);
        continue;
      }
      const step = { seat, action, events, before: from?.state, state };
      const seen = observations.map((own, viewer) => own.extend(from ? from.seen[viewer]! : -1, step, round));
      const trail = { parent: from?.trail, step: from ? from.trail.step + 1 : 0, seat, action, draws };
      const sight = mistakes?.along?.[trail.step];
      if (sight !== undefined && sight !== String(sightOf(deciders[0]!.observations.linkAt(seen[seats[0]!]!))))
        continue;
      stack.push({
        state,
        chance: chance * branch.chance,
        seen,
        sequences,
        round: round === ALONE ? undefined : actors,
        trail,
      });
    }
  }

  /** Returns the chance of each action for a seat that plays its policy, including any mistakes that are allowed. */
  function mixOf({ state, trail }: Node, seat: number): readonly (readonly [unknown, number])[] {
    if (!mistakes) return choicesOf(state)[0]!;
    const evenly = (total: number): [unknown, number][] =>
      requireActions(runner, state, seat).map((action, _, { length }) => [action, total / length]);
    let mix: readonly (readonly [unknown, number])[];
    try {
      mix = choicesOf(state)[0]!;
    } catch {
      // A policy may throw in a history that its own play never reaches. It is taken to play at random there.
      return evenly(1);
    }
    if (mistakes.along && trail.step + 1 >= mistakes.along.length) return mix;
    return [...mix, ...evenly(MISTAKE_CHANCE).filter(([action]) => !mix.some(([played]) => equal(played, action)))];
  }

  function expand(node: Node): void {
    const { state, chance, sequences, trail } = node;
    const seat = runner.actor(state);
    const actors = runner.namesSeats ? runner.actors(state) : undefined;
    const [id, decider] = [node.seen[seat]!, seats.indexOf(seat)];
    const play = (action: unknown, own: readonly number[], weight: number): void =>
      addBranches(node, seat, action, own, chance * weight, expander.after(state, action, seat), actors);

    if (decider === -1) {
      history = () => observations[seat]!.historyAt(id);
      const actions = runner.refuses ? [] : requireActions(runner, state, seat);
      // A policy knows only what its seat has seen, so it is asked once for each information set.
      const known = (mixes[seat]![id] ??= { mix: copy(mixOf(node, seat)), actions: copy(actions), trail });
      checkSameActions(runner, seat, known, actions, trail);
      for (const [action, weight] of known.mix)
        play(runner.refuses ? validateChoice(runner, state, seat, action) : action, sequences, weight);
      return;
    }
    const actions = requireActions(runner, state, seat);
    const known = (infoSets[seat]![id] ??= addInfoSet(
      deciders[decider]!,
      id,
      copy(actions),
      sequences[decider]!,
      trail,
    ));
    checkSameActions(runner, seat, known, actions, trail);
    const waiting = actors?.filter((actor) => actor !== seat) ?? [];
    const byAction: Node[][] = [];
    for (const [index, action] of known.actions.entries()) {
      const height = stack.length;
      play(action, decider === 0 ? [known.first + index, sequences[1]!] : [sequences[0]!, known.first + index], 1);
      if (waiting.length > 0) byAction.push(stack.slice(height));
    }
    if (waiting.length > 0) openChoice ??= openChoiceWarning(runner, byAction, waiting);
  }

  const bytes = (): number =>
    observations.reduce((sum, own) => sum + own.bytes, 16 * payoffs.length) +
    deciders.reduce((sum, own) => sum + INFO_SET_BYTES * own.infoSets.length, 0);

  const starts = expander.starts();
  checkSize(runner, expander, starts, (seat) => seats.includes(seat), maxStates);
  addBranches(undefined, null, null, [0, 0], 1, starts);
  let states = 0;
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.trail.step === MAX_STEPS) throw endlessError(runner);
    if (++states + stack.length > maxStates) throw tooLargeError(runner, `more than ${maxStates} histories`);
    expand(node);
    if (states % PROGRESS_EVERY !== 0) continue;
    if (bytes() > maxBytes) throw tooLargeError(runner, `more histories than fit in ${maxBytes / 1e6} MB`);
    if (options.onProgress?.({ states }) === false) break;
  }
  if (seats.length === 2) checkConstantSum(outcomes);
  const cancellation = cancellationOf(outcomes.map(({ result, scores }) => ({ result, scores: [scores[seats[0]!]!] })));
  const inHidden = openChoice === undefined ? [] : [openChoice];
  const warnings = runner.hidden ? inHidden : peekWarnings(runner, expander.shuffled, openChoice !== undefined);
  return { deciders, payoffs, states, complete: stack.length === 0, cancellation, warnings };
}

function addInfoSet(
  decisions: Decisions,
  history: number,
  actions: readonly unknown[],
  parent: number,
  trail: Trail,
): InfoSet {
  decisions.infoSets.push({ history, actions, parent, first: decisions.sequences, trail });
  decisions.sequences += actions.length;
  return decisions.infoSets.at(-1)!;
}

type Offer = Pick<InfoSet, 'actions' | 'trail'>;

/**
 * Throws if two histories in one information set offer different actions. The seat could then tell them apart, though
 * its timeline does not.
 */
function checkSameActions(runner: Runner, seat: number, first: Offer, actions: readonly unknown[], trail: Trail): void {
  if (equal(first.actions, actions)) return;
  const [ours, theirs] = [actions, first.actions].map((list) => [...new Set(list.map(canonical))].sort());
  if (equal(ours, theirs)) return;
  throw brokenRule(
    runner,
    `two histories look the same to seat ${seat}, but offer it different actions.\n` +
      `  ${showTrail(first.trail)}: ${show(first.actions)}\n  ${showTrail(trail)}: ${show(actions)}\n` +
      "Show that seat what decides its actions, in its view or an event, or keep others' secrets out of them",
  );
}

/** A game that is still going after this many steps is taken to go on for ever. */
const MAX_STEPS = 1000;

/** The size of a tree is estimated from `BATCHES` batches of `PROBES` random paths each. */
const [BATCHES, PROBES] = [5, 8];

/**
 * A tree is refused without being built if most batches estimate it at over this many times `maxStates`. A tree that
 * fits is almost never overestimated by so much.
 */
const MARGIN = 50;

function endlessError({ id }: Runner): Error {
  return unsolvable(`${id} can go on for over ${MAX_STEPS} steps, perhaps for ever, and a game tree needs play to end`);
}

function tooLargeError({ id }: Runner, size: string): Error {
  return unsolvable(`the tree of ${id} has ${size}. Make the game smaller with its settings, or raise maxStates`);
}

/**
 * Throws at once for a tree that is far too large. It uses Knuth's estimate (1975), which multiplies the branching
 * factors along a random path.
 */
function checkSize(
  runner: Runner,
  expander: Expander,
  starts: readonly Branch[],
  decides: (seat: number) => boolean,
  maxStates: number,
): void {
  const [means] = roll(createRng('size'), (dice) => {
    function probe(): number {
      let [{ state }, width, size] = [dice.pick(starts), starts.length, 0];
      for (let steps = 0; !runner.outcome(state) && size <= MARGIN * PROBES * maxStates; steps++) {
        const seat = runner.actor(state);
        // What a policy would play here is not known, so the rest is left out of the estimate.
        if (!decides(seat)) return size;
        if (steps === MAX_STEPS) throw endlessError(runner);
        const actions = requireActions(runner, state, seat);
        const branches = expander.after(state, dice.pick(actions), seat);
        [{ state }, size, width] = [dice.pick(branches), size + width, width * actions.length * branches.length];
      }
      return size;
    }
    return Array.from(
      { length: BATCHES },
      () => Array.from({ length: PROBES }, probe).reduce((a, b) => a + b) / PROBES,
    );
  });
  if (means.filter((mean) => mean > MARGIN * maxStates).length > BATCHES / 2)
    throw tooLargeError(runner, `far more than ${maxStates} histories`);
}

/**
 * Returns a warning if a waiting seat can tell two actions apart, given the histories that each action leads to. Seats
 * that act at once are solved with the lowest seat first, which is the same game only if the others cannot see its
 * choice.
 */
function openChoiceWarning(
  { id }: Rules,
  byAction: readonly (readonly Node[])[],
  waiting: readonly number[],
): string | undefined {
  const [first, ...others] = byAction.filter((reached) => reached.length > 0);
  for (const viewer of waiting) {
    const other = others.find((reached) => !looksAlike(first!, reached, viewer));
    if (!other) continue;
    const { seat, action, parent } = first![0]!.trail;
    return (
      `Seats ${seat} and ${viewer} of ${id} act at once, but seat ${viewer} can tell ${show(action)} from ` +
      `${show(other[0]!.trail.action)} before it chooses. The answer is for a game in which seat ${seat} always goes first. ` +
      `If the choice is secret, keep it out of what hidden shows. It comes after: ${showTrail(parent!)}.`
    );
  }
  return undefined;
}

/** Whether each of the viewer's observation histories is as likely after one action as after the other. */
function looksAlike(one: readonly Node[], other: readonly Node[], viewer: number): boolean {
  const gaps = new Map<number, number>();
  for (const { seen, chance } of one) gaps.set(seen[viewer]!, (gaps.get(seen[viewer]!) ?? 0) + chance);
  for (const { seen, chance } of other) gaps.set(seen[viewer]!, (gaps.get(seen[viewer]!) ?? 0) - chance);
  const rounding = 1e-9 * one.reduce((sum, { chance }) => sum + chance, 0);
  return [...gaps.values()].every((gap) => Math.abs(gap) <= rounding);
}
