import type { Ran } from '../../engine/draft-runner.js';
import { LAWS } from '../../engine/laws.js';
import type { Rules } from '../../engine/rules.js';
import { admit, parseAction } from '../../engine/step.js';
import { equal } from '../../json/compare.js';
import { frozenCopy } from '../../json/copy.js';
import { show } from '../../json/show.js';
import { viewersOf } from '../secrets/observe.js';
import { under, Violation } from '../violation.js';
import type { InWorld } from '../worlds.js';
import { firstDifference } from './first-difference.js';
import { checkShape } from './shapes.js';

const JUNK: readonly unknown[] = [null, [], {}, { type: 'no such action' }, 'no such action', -123456.5];

/** Of a longer list, this many actions are tried in each state, evenly spread. */
const MAX_TRIED = 64;

/** Checks what the rules say about a state: its outcome, actor, actions and views. */
export function answersLaw(rules: Rules, inWorld: InWorld): (ran: Ran) => void {
  const { hidden } = rules;
  const viewers = hidden ? viewersOf(rules) : [];
  const junk = JUNK.filter((value) => parseAction(rules, value).ok);

  function answers({ state, events }: Ran): {
    actions: readonly unknown[] | null;
    views: unknown;
    [other: string]: unknown;
  } {
    const outcome = under(LAWS.scores, () => rules.outcome(state));
    return {
      outcome,
      actor: outcome ? null : under(LAWS.actor, () => rules.actor(state)),
      actions: outcome ? null : under(LAWS.hasAction, () => rules.actions(state)),
      views: under(LAWS.noThrow, () =>
        viewers.map((seat) => ({
          view: rules.view(state, seat),
          events: rules.viewEvents(events, seat),
        })),
      ),
    };
  }

  return (ran) => {
    const first = inWorld(0, () => answers(ran));
    checkShape('views', first.views);
    // A rule may hand out one list each time, and change it in between.
    const kept = frozenCopy(first);
    const differs = firstDifference(
      kept,
      inWorld(1, () => answers(ran)),
    );
    if (differs)
      throw new Violation(LAWS.deterministic, `Asked twice about one state, the rules gave two answers: ${differs}.`);
    if (kept.actions) checkActions(rules, ran.state, kept.actions, junk);
  };
}

function checkActions(rules: Rules, state: unknown, actions: readonly unknown[], junk: readonly unknown[]): void {
  if (actions.length === 0) throw new Violation(LAWS.hasAction, 'The state has no outcome, and no action is listed.');
  const stride = Math.ceil(actions.length / MAX_TRIED);
  for (const action of actions.filter((_, index) => index % stride === 0 || index === actions.length - 1))
    checkListed(rules, state, action);

  for (const value of junk) {
    // Where the actions are bare words or numbers, one more word or number may be a fair move.
    if (typeof value !== 'object' && typeof value === typeof actions[0]) continue;
    const admitted = under(LAWS.junk, () => admit(rules, state, value));
    if (admitted.ok && !actions.some((action) => equal(action, admitted.value))) {
      throw new Violation(
        LAWS.junk,
        `The action ${show(value)} is accepted. Tighten the action's schema, or refuse it.`,
      );
    }
  }
}

function checkListed(rules: Rules, state: unknown, action: unknown): void {
  const parsed = parseAction(rules, action);
  if (parsed.ok && !equal(parsed.value, action)) {
    const detail = `The schema turns the listed ${show(action)} into ${show(parsed.value)}. Simulation parses nothing, and would play the first.`;
    throw new Violation(LAWS.runners, detail);
  }
  const refusal = parsed.ok ? under(LAWS.listed, () => rules.refusal(state, parsed.value)) : parsed.error.message;
  if (refusal !== undefined) throw new Violation(LAWS.listed, `${show(action)} is listed, and refused: ${refusal}`);
}
