import { LAWS } from '../../engine/laws.js';
import type { Rules } from '../../engine/rules.js';
import { copy } from '../../json/copy.js';
import { viewersOf } from '../secrets/observe.js';
import type { Played } from '../trial.js';
import { under, Violation } from '../violation.js';
import type { InWorld } from '../worlds.js';
import { firstDifference } from './first-difference.js';
import { checkShape } from './shapes.js';
import { type Turn, turnLaw, turnOf } from './turn.js';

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
