// The states that a search makes up from a view. Each is checked before it is used, because a sampler's mistake would
// otherwise only make the bot play worse, with nothing to show why.

import { RollstepError } from '../../api/errors.js';
import type { PolicyContext } from '../../game/game.js';
import { lacksScript } from '../../game/script-rules.js';
import { parseState } from '../../game/step.js';
import { differences, equal } from '../../json/compare.js';
import { copy } from '../../json/copy.js';
import { show, showPath } from '../../json/show.js';
import { DerivedDice } from '../../random/derived-dice.js';
import { derive, type Rng } from '../../random/rng.js';
import type { Runner } from '../../runner/runner.js';

type Sample = (view: unknown, context: PolicyContext) => unknown;

/** This many states are kept for the other actions to start from. Later ones are made again from the same dice. */
const POOL_SIZE = 4096;

/** The sampled states of one decision. */
export class Samples {
  private readonly pool: unknown[] = [];
  private readonly dice: DerivedDice;
  private readonly sample: Sample;
  /** A script's derived sampler keeps only states that give the seat's view, so its states need no second check. */
  private readonly isDerived: boolean;
  /** The rivals from whose views the sampler has failed to make a state. */
  private readonly unserved = new Set<number>();
  private imagined = 0;

  constructor(
    private readonly runner: Runner,
    given: Sample | undefined,
    private readonly view: unknown,
    private readonly context: PolicyContext,
    rng: Rng,
  ) {
    this.dice = new DerivedDice(derive(rng, 'sample'));
    this.sample = given ?? runner.sample!;
    this.isDerived = !given && runner.script?.derivesSample === true;
  }

  /** Returns the state with this index, which the caller must not change. It throws if the sampler's state is wrong. */
  at(index: number): unknown {
    if (index < this.pool.length) return this.pool[index];
    const state = this.make(this.view, this.context, index);
    const problem = this.isDerived ? undefined : whyUnplayable(this.runner, state, this.context);
    if (problem !== undefined) throw badSample(this.runner, problem);
    if (index < POOL_SIZE) this.pool.push(state);
    return state;
  }

  /** Whether `imaginedBy` may work for this seat. */
  servesSeat(seat: number): boolean {
    return !this.unserved.has(seat);
  }

  /**
   * Returns a state that a rival could not tell from `state`, or `undefined` if the searcher could not play `action` in
   * the one that came up.
   */
  imaginedBy(rival: number, state: unknown, action: unknown): unknown {
    const { runner, context } = this;
    const actions = runner.actors(state).includes(rival) ? runner.actions(state, rival) : [];
    const view = runner.view(state, rival);
    let imagined: unknown;
    try {
      imagined = this.make(view, { ...context, seat: rival, actions, history: undefined }, 2 ** 31 + this.imagined++);
    } catch {
      // A sampler need only serve the seat that is choosing, and it may need that seat's history.
      this.unserved.add(rival);
      return undefined;
    }
    return whyUnplayable(runner, imagined, { seat: context.seat, actions: [action] }) ? undefined : imagined;
  }

  /** Calls the sampler, and checks its state against the schema and the view. */
  private make(view: unknown, context: PolicyContext, diceIndex: number): unknown {
    const { runner, sample } = this;
    const { dice } = this.dice;
    this.dice.begin(diceIndex);
    if (this.isDerived) return sample(view, { ...context, dice });
    const made = sample(copy(view), { ...context, actions: runner.copyActions.run(context.actions), dice });
    const parsed = parseState(runner, made, true);
    if (!parsed.ok) throw badSample(runner, `is not valid. ${parsed.error.message.replace(/\.$/, '')}`);
    const state = runner.start(dice, undefined, parsed.value);
    // In a game with no secrets, a sampler's whole purpose is to differ from the view, as by shuffling a deck again.
    if (!runner.hidden) return state;
    let seen = runner.view(state, context.seat);
    if (lacksScript(runner, made)) seen = withMemoryOf(view, seen, state, runner);
    const [difference] = equal(view, seen) ? [] : differences(view, seen, ['view']);
    if (!difference) return state;
    const { path, before, after } = difference;
    const how = `${showPath(path)} is ${show(before)}, but in the sample it would be ${show(after)}`;
    throw badSample(runner, `does not fit the view of seat ${context.seat}: ${how}`);
  }
}

function badSample({ id }: Runner, problem: string): RollstepError {
  const mend = 'A sample must keep all that the seat sees, and make up only the rest';
  return new RollstepError('invalid-argument', `The state that sample made for ${id} ${problem}. ${mend}.`);
}

/** Says why a seat could not play all of these actions in a state, or returns `undefined` if it could. */
function whyUnplayable(
  runner: Runner,
  state: unknown,
  { seat, actions }: Pick<PolicyContext, 'seat' | 'actions'>,
): string | undefined {
  if (runner.outcome(state)) return 'is of a game that is over';
  const isActor = runner.actors(state).includes(seat);
  const listed = [...(isActor ? runner.actions(state, seat) : []), ...runner.anytime(state, seat)];
  const isLegal = (action: unknown, place: number): boolean =>
    equal(listed[place], action) ||
    listed.some((other) => equal(other, action)) ||
    (isActor && runner.refuses && runner.refusal(state, action, seat) === undefined);
  const illegal = actions.findIndex((action, place) => !isLegal(action, place));
  if (illegal < 0) return undefined;
  return `does not fit the legal actions: seat ${seat} could not play ${show(actions[illegal])} in it`;
}

/**
 * A sample with no `script` starts a new run, in which the seat remembers nothing. This returns `seen`, its view of that
 * `state`, with the memory of the real `view` put back: the run so far, and known cards that do lie where it knows them.
 */
function withMemoryOf(view: unknown, seen: unknown, state: unknown, { script }: Runner): unknown {
  type Tree = Record<string, unknown>;
  const result: Tree = { ...copy(seen as Tree), script: (view as Tree).script };
  for (const { name } of script!.zones) {
    const [key, owner] = name.split('.') as [string, string?];
    const zoneIn = (tree: unknown): unknown => (owner ? ((tree as Tree)[key] as Tree)?.[owner] : (tree as Tree)[key]);
    const [known, shown, cards] = [zoneIn(view), zoneIn(result), [...(zoneIn(state) as unknown[])]];
    if (!Array.isArray(known) || !Array.isArray(shown) || !shown.includes(null)) continue;
    for (const [place, card] of known.slice(0, shown.length).entries()) {
      const found = cards.findIndex((other) => equal(other, card));
      shown[place] = found < 0 ? null : cards.splice(found, 1)[0];
    }
  }
  return result;
}
