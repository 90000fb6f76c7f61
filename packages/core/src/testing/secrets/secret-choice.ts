// A heuristic that tells secret choices, such as a sealed bid, from public choices that happen to change only secrets,
// such as which face-down card to swap. A viewer who can tell which action was played has seen a leak only in the first
// case.

import type { Rules } from '../../game/rules.js';
import { canonical } from '../../json/canonical.js';
import { differences, equal } from '../../json/compare.js';
import { type Path, valueAt, withValueAt } from '../../json/tree.js';
import { isPileCall, type Recording } from '../recording.js';
import { kindOf, rerun } from '../trace.js';
import { attempt } from '../violation.js';
import { contrast, leavesOf, lost } from './contrast.js';
import type { HiddenPaths } from './declared.js';
import { sampleStates } from './samples.js';

const MAX_WITNESSES = 24;

/** Two actions that a seat could play in the state `before`: the `action` that it played, and one `other`. */
export interface Choice {
  readonly before: unknown;
  readonly seat: number | undefined;
  readonly action: unknown;
  readonly other: unknown;
  readonly recording: Recording;
}

/** The two states that result from the two actions of a Choice. */
type Fork = readonly [unknown, unknown];

/**
 * Returns a test of whether a choice is itself what a secret holds, as a sealed bid is. Many choices that change only
 * secrets are public: which face-down card to swap, whether to sort a hand, or the card that ends a trick.
 */
export function secretChoices(rules: Rules, hiddenPaths: HiddenPaths): (choice: Choice) => boolean {
  const witnesses = new Map<string, Fork[]>();
  const secretsIn = (state: unknown): unknown[] => hiddenPaths(state, null).map((path) => valueAt(state, path));
  const restOf = (state: unknown): unknown =>
    hiddenPaths(state, null).reduce((rest, path) => withValueAt(rest, path, null), state);

  function forkAt(state: unknown, { seat, action, other, recording }: Choice): Fork | undefined {
    const one = rerun(rules, state, { seat, action }, recording);
    const two = one && rerun(rules, state, { seat, action: other }, recording);
    return two && [one.state, two.state];
  }

  /**
   * Plays the same two actions in sample states from other games. The prime stride spreads the states over many games,
   * since the states of one game hold much the same cards.
   */
  function witnessesOf(choice: Choice): Fork[] {
    const name = canonical([choice.seat ?? null, choice.action, choice.other]);
    const forks = witnesses.get(name) ?? [];
    const states = witnesses.has(name) ? [] : sampleStates(rules);
    for (let index = 0; index < states.length && forks.length < MAX_WITNESSES; index++) {
      const fork = forkAt(states[(index * 7919) % states.length], choice);
      if (fork) forks.push(fork);
    }
    witnesses.set(name, forks);
    return forks;
  }

  function changesOnlySecrets([one, two]: Fork): boolean {
    const found = attempt(() => contrast(one, two, hiddenPaths(one, null)));
    return found !== undefined && found.control === undefined;
  }

  /** Whether both actions move something public into a secret, as when a finished trick is turned face down. */
  function hidesPublicValues(before: unknown, fork: Fork): boolean {
    const [one, two] = fork.map((after) => lost(secretsIn(after), secretsIn(before)));
    const emptied = [...differences(restOf(before), restOf(fork[0]))].filter(
      ({ after }) => leavesOf(after).length === 0,
    );
    const gone = emptied.flatMap((place) => leavesOf(place.before));
    return gone.some((leaf) => Object.hasOwn(one!, leaf) && Object.hasOwn(two!, leaf));
  }

  return (choice) => {
    const { before, action, other, recording } = choice;
    const fork = forkAt(before, choice);
    if (!fork || attempt(() => hidesPublicValues(before, fork))) return false;
    // Actions of different kinds form a secret choice only if they change the same secrets, as rock and paper do, and
    // as sorting and passing do not.
    const changed = (after: unknown): Path[] =>
      hiddenPaths(fork[0], null).filter((path) => !equal(valueAt(before, path), valueAt(after, path)));
    if (kindOf(action) !== kindOf(other) && !equal(changed(fork[0]), changed(fork[1]))) return false;

    const all = witnessesOf(choice);
    const quiet = all.filter(changesOnlySecrets);
    // A card that is usually played face up is not made secret by the reshuffle or refill that follows it.
    if (quiet.length < all.length && recording.some(({ call }) => call.kind.name === 'shuffle' || isPileCall(call)))
      return false;
    const elsewhere = quiet.map(signaturesOf);
    return signaturesOf(fork).some((mark) => elsewhere.every((marks) => marks.includes(mark)));
  };
}

/**
 * Lists the differences between two states, as pairs of values and as numeric gaps. A secret choice produces one same
 * difference in every state in which it is made.
 */
function signaturesOf([one, two]: Fork): string[] {
  return [...differences(one, two)].flatMap(({ before, after }) => [
    canonical([before, after]),
    ...(typeof before === 'number' && typeof after === 'number' ? [`${after - before}`] : []),
  ]);
}
