// The laws on the rules that answer questions about a state: its outcome, who may act, the legal actions and each
// seat's view. The answers must be valid, deterministic and consistent with each other.

import type { Parsed } from '../../api/errors.js';
import type { Rules } from '../../game/rules.js';
import { parseAction, validateMove } from '../../game/step.js';
import { equal } from '../../json/compare.js';
import { copy, frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { LAWS } from '../../runner/laws.js';
import type { InEnvironment } from '../fake-clock-and-random.js';
import { viewersOf } from '../secrets/observe.js';
import { anytimeOf, type Played } from '../trace.js';
import { firstDifference, runRule, Violation } from '../violation.js';
import { checkShape } from './schemas.js';

interface Answers {
  readonly outcome: unknown;
  readonly earned: unknown;
  readonly turn: Turn | null;
  readonly views: unknown;
  readonly undoable: boolean;
}

/** Returns a check of what the rules say after a step: the scores, who may do what, and what each viewer sees. */
export function answersLaw(rules: Rules, inEnvironment: InEnvironment): (played: Played) => void {
  const viewers = rules.hidden ? viewersOf(rules) : [];
  const checkTurn = turnLaw(rules);

  function answers({ before, seat, action, ran: { state, events } }: Played): Answers {
    const outcome = runRule(LAWS.scores, () => rules.outcome(state));
    const isStep = before !== undefined;
    return {
      outcome,
      earned: runRule(LAWS.scores, () => rules.earned?.(state) ?? null),
      turn: outcome ? null : turnOf(rules, state),
      views: runRule(LAWS.noThrow, () =>
        viewers.map((viewer) => ({
          view: rules.view(state, viewer),
          events: rules.viewEvents(events, viewer),
          action: isStep ? rules.viewAction(action, seat ?? rules.actor(before), viewer, before) : null,
        })),
      ),
      undoable: isStep && runRule(LAWS.noThrow, () => rules.undoable(action, before)),
    };
  }

  return (played) => {
    const first = inEnvironment(0, () => answers(played));
    checkShape('views', first.views);
    // The first answers are copied, because a rule may return the same array each time and change it between calls.
    const kept = copy(first);
    const second = inEnvironment(1, () => answers(played));
    const differs = firstDifference(kept, second);
    if (differs)
      throw new Violation(LAWS.deterministic, `Asked twice about one state, the rules gave two answers: ${differs}.`);
    if (kept.turn) checkTurn(played.ran.state, kept.turn);
  };
}

/** Values that no game should accept as an action, unless it lists them. */
const JUNK: readonly unknown[] = [null, [], {}, { type: 'no such action' }, 'no such action', -123456.5];

/** About this many of a seat's listed actions are checked in each state. A longer list is sampled at even intervals. */
const MAX_TRIED = 64;

type Actions = readonly unknown[];

/** Who may do what in an unfinished state. `actionsOf` has a list for each of the actors, and `anytime` for each seat. */
type Turn =
  | { readonly actor: number; readonly actions: Actions }
  | {
      readonly actors: readonly number[];
      readonly actionsOf: readonly Actions[];
      readonly anytime: readonly Actions[];
    };

/** Asks the rules who may act and with which actions. Throws a Violation if the engine rejects an answer. */
export function turnOf(rules: Rules, state: unknown): Turn {
  const actionsOf = (seat: number): Actions => runRule(LAWS.hasAction, () => rules.actions(state, seat));
  const actors = runRule(LAWS.actor, () => rules.actors(state));
  if (!rules.namesSeats) return { actor: actors[0]!, actions: actionsOf(actors[0]!) };
  return {
    actors,
    // Each list is copied, because a rule may reuse one array for every seat.
    actionsOf: actors.map((seat) => frozenCopy(actionsOf(seat))),
    anytime: runRule(LAWS.listed, () => anytimeOf(rules, state)),
  };
}

/**
 * Returns a check that each actor has an action, that listed actions are accepted, and that junk values are refused.
 */
function turnLaw(rules: Rules): (state: unknown, turn: Turn) => void {
  const junk = JUNK.filter((value) => parseAction(rules, value).ok);

  // Parsing is the slow part, and most states list the same actions as the last, so results are cached by list index.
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
      // If a game's actions are plain strings or numbers, a junk string or number may be a legitimate move.
      if (typeof value !== 'object' && typeof value === typeof actions[0]) continue;
      const admitted = runRule(LAWS.junk, () => validateMove(rules, state, value, seat));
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
      const refusal = parsed.ok ? runRule(LAWS.listed, () => refusalOf(parsed.value)) : parsed.error.message;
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
