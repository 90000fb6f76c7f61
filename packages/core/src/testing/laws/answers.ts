import type { Parsed } from '../../api/errors.js';
import type { Rules } from '../../game/rules.js';
import { parseAction, validateMove } from '../../game/step.js';
import { equal } from '../../json/compare.js';
import { copy, frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { LAWS } from '../../runner/laws.js';
import type { InWorld } from '../fake-clock-and-random.js';
import { viewersOf } from '../secrets/observe.js';
import { anytimeOf, type Played } from '../trial.js';
import { firstDifference, under, Violation } from '../violation.js';
import { checkShape } from './schemas.js';

interface Answers {
  readonly outcome: unknown;
  readonly earned: unknown;
  readonly turn: Turn | null;
  readonly views: unknown;
  readonly undoable: boolean;
}

/** Checks what the rules say about a step and the state after it: the scores, who may do what, and what each sees. */
export function answersLaw(rules: Rules, inWorld: InWorld): (played: Played) => void {
  const viewers = rules.hidden ? viewersOf(rules) : [];
  const checkTurn = turnLaw(rules);

  function answers({ before, seat, action, ran: { state, events } }: Played): Answers {
    const outcome = under(LAWS.scores, () => rules.outcome(state));
    const isStep = before !== undefined;
    return {
      outcome,
      earned: under(LAWS.scores, () => rules.earned?.(state) ?? null),
      turn: outcome ? null : turnOf(rules, state),
      views: under(LAWS.noThrow, () =>
        viewers.map((viewer) => ({
          view: rules.view(state, viewer),
          events: rules.viewEvents(events, viewer),
          action: isStep ? rules.viewAction(action, seat ?? rules.actor(before), viewer) : null,
        })),
      ),
      undoable: isStep && under(LAWS.noThrow, () => rules.undoable(action, before)),
    };
  }

  return (played) => {
    const first = inWorld(0, () => answers(played));
    checkShape('views', first.views);
    // A rule may hand out one list each time, and change it in between.
    const kept = copy(first);
    const differs = firstDifference(
      kept,
      inWorld(1, () => answers(played)),
    );
    if (differs)
      throw new Violation(LAWS.deterministic, `Asked twice about one state, the rules gave two answers: ${differs}.`);
    if (kept.turn) checkTurn(played.ran.state, kept.turn);
  };
}

const JUNK: readonly unknown[] = [null, [], {}, { type: 'no such action' }, 'no such action', -123456.5];

/** Of a longer list, this many actions are tried in each state, evenly spread. */
const MAX_TRIED = 64;

type Actions = readonly unknown[];

/** Who may do what in an unfinished state. `actionsOf` has a list for each of the actors, and `anytime` for each seat. */
export type Turn =
  | { readonly actor: number; readonly actions: Actions }
  | {
      readonly actors: readonly number[];
      readonly actionsOf: readonly Actions[];
      readonly anytime: readonly Actions[];
    };

/** Asks the rules who may do what. An answer that the engine rejects is thrown as a Violation. */
export function turnOf(rules: Rules, state: unknown): Turn {
  const actionsOf = (seat: number): Actions => under(LAWS.hasAction, () => rules.actions(state, seat));
  const actors = under(LAWS.actor, () => rules.actors(state));
  if (!rules.namesSeats) return { actor: actors[0]!, actions: actionsOf(actors[0]!) };
  return {
    actors,
    // A rule may fill one list anew for each seat.
    actionsOf: actors.map((seat) => frozenCopy(actionsOf(seat))),
    anytime: under(LAWS.listed, () => anytimeOf(rules, state)),
  };
}

/** Demands that each actor has an action, that what is listed is accepted, and that junk is not. */
export function turnLaw(rules: Rules): (state: unknown, turn: Turn) => void {
  const junk = JUNK.filter((value) => parseAction(rules, value).ok);

  // Most states list what the last one did, and parsing is the dear part.
  const lastParsed: Parsed<unknown>[] = [];

  function parseOnce(action: unknown, place: number): Parsed<unknown> {
    const last = lastParsed[place];
    return last?.ok && equal(last.value, action) ? last : (lastParsed[place] = frozenCopy(parseAction(rules, action)));
  }

  function checkActor(state: unknown, actions: Actions, seat?: number): void {
    if (actions.length === 0)
      throw new Violation(LAWS.hasAction, `The state has no outcome, and no action is listed${forSeat(seat)}.`);
    checkListed(actions, forSeat(seat), (action) => rules.refusal(state, action, seat));

    for (const value of junk) {
      // Where the actions are bare words or numbers, one more word or number may be a fair move.
      if (typeof value !== 'object' && typeof value === typeof actions[0]) continue;
      const admitted = under(LAWS.junk, () => validateMove(rules, state, value, seat));
      if (!admitted.ok) continue;
      const listed = [...actions, ...(seat === undefined ? [] : rules.anytime(state, seat))];
      if (!listed.some((action) => equal(action, admitted.value))) {
        const mend = "Tighten the action's schema, or refuse it.";
        throw new Violation(LAWS.junk, `The action ${show(value)} is accepted${forSeat(seat)}. ${mend}`);
      }
    }
  }

  function checkListed(actions: Actions, where: string, refusalOf: (action: unknown) => string | undefined): void {
    const stride = Math.ceil(actions.length / MAX_TRIED);
    for (let place = 0; place < actions.length; place++) {
      if (place % stride !== 0 && place !== actions.length - 1) continue;
      const action = actions[place];
      const parsed = parseOnce(action, place);
      if (parsed.ok && !equal(parsed.value, action)) {
        const detail = `The schema turns the listed ${show(action)} into ${show(parsed.value)}. Simulation parses nothing, and would play the first.`;
        throw new Violation(LAWS.runners, detail);
      }
      const refusal = parsed.ok ? under(LAWS.listed, () => refusalOf(parsed.value)) : parsed.error.message;
      if (refusal !== undefined)
        throw new Violation(LAWS.listed, `${show(action)} is listed${where}, and refused: ${refusal}`);
    }
  }

  return (state, turn) => {
    if ('actor' in turn) return checkActor(state, turn.actions);
    for (const [at, seat] of turn.actors.entries()) checkActor(state, turn.actionsOf[at]!, seat);
    // Only the schema can refuse an `anytime` action.
    for (const [seat, actions] of turn.anytime.entries())
      checkListed(actions, ` by anytime${forSeat(seat)}`, () => undefined);
  };
}

function forSeat(seat: number | undefined): string {
  return seat === undefined ? '' : ` for seat ${seat}`;
}
