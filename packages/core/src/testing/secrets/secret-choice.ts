import type { Rules } from '../../game/rules.js';
import { canonical } from '../../json/canonical.js';
import { differences, equal } from '../../json/compare.js';
import { type Path, valueAt, withValueAt } from '../../json/tree.js';
import { isPileCall, type Tape } from '../tape.js';
import { kindOf, rerun } from '../trial.js';
import { attempt } from '../violation.js';
import { contrast, leavesOf, lost } from './contrast.js';
import type { KeptFrom } from './declared.js';
import { sampleStates } from './samples.js';

const MAX_WITNESSES = 24;

/** Two actions that were open to a seat in `before`. */
export interface Choice {
  readonly before: unknown;
  readonly seat: number | undefined;
  readonly action: unknown;
  readonly other: unknown;
  readonly tape: Tape;
}

/** The state after each action of a choice. */
type Fork = readonly [unknown, unknown];

/**
 * Tells whether a choice is itself what a secret holds, as a sealed bid is. Many that change only secrets are made in
 * the open: which face-down card to swap, whether to sort a hand, or the card that ends a trick.
 */
export function secretChoices(rules: Rules, keptFrom: KeptFrom): (choice: Choice) => boolean {
  const witnesses = new Map<string, Fork[]>();
  const secretsIn = (state: unknown): unknown[] => keptFrom(state, null).map((path) => valueAt(state, path));
  const restOf = (state: unknown): unknown =>
    keptFrom(state, null).reduce((rest, path) => withValueAt(rest, path, null), state);

  function forkAt(state: unknown, { seat, action, other, tape }: Choice): Fork | undefined {
    const one = rerun(rules, state, { seat, action }, tape);
    const two = one && rerun(rules, state, { seat, action: other }, tape);
    return two && [one.state, two.state];
  }

  /** The same choice in other games. The prime stride draws on many, since one game holds much the same cards. */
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
    const found = attempt(() => contrast(one, two, keptFrom(one, null)));
    return found !== undefined && found.control === undefined;
  }

  /** Whether something that lay open goes into a secret, whichever action is played. */
  function sweepsUp(before: unknown, fork: Fork): boolean {
    const [one, two] = fork.map((after) => lost(secretsIn(after), secretsIn(before)));
    const emptied = [...differences(restOf(before), restOf(fork[0]))].filter(
      ({ after }) => leavesOf(after).length === 0,
    );
    const gone = emptied.flatMap((place) => leavesOf(place.before));
    return gone.some((leaf) => Object.hasOwn(one!, leaf) && Object.hasOwn(two!, leaf));
  }

  return (choice) => {
    const { before, action, other, tape } = choice;
    const fork = forkAt(before, choice);
    if (!fork || attempt(() => sweepsUp(before, fork))) return false;
    // Rock and paper are two kinds of action, and change the same secret. To sort and to pass do not.
    const changed = (after: unknown): Path[] =>
      keptFrom(fork[0], null).filter((path) => !equal(valueAt(before, path), valueAt(after, path)));
    if (kindOf(action) !== kindOf(other) && !equal(changed(fork[0]), changed(fork[1]))) return false;

    const all = witnessesOf(choice);
    const quiet = all.filter(changesOnlySecrets);
    // A card that is usually played face up is not made secret by the reshuffle or refill that follows it.
    if (quiet.length < all.length && tape.some(({ call }) => call.kind.name === 'shuffle' || isPileCall(call)))
      return false;
    const elsewhere = quiet.map(marksOf);
    return marksOf(fork).some((mark) => elsewhere.every((marks) => marks.includes(mark)));
  };
}

/** How the two states differ. A secret choice leaves one such mark wherever it is made. */
function marksOf([one, two]: Fork): string[] {
  return [...differences(one, two)].flatMap(({ before, after }) => [
    canonical([before, after]),
    ...(typeof before === 'number' && typeof after === 'number' ? [`${after - before}`] : []),
  ]);
}
