// Warns of simultaneous moves that are not hidden: a seat that can see another's choice gains by waiting for it. This
// check runs even without the `secrets` option.
import type { Rules } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { show } from '../../json/show.js';
import type { LawOptions } from '../options.js';
import type { Findings } from '../report.js';
import { type Played, rerun } from '../trace.js';
import { attempt } from '../violation.js';
import { adviceOnReveals, audienceOf } from './declared.js';
import { distinguish, type Observe, observer } from './observe.js';

/**
 * Returns a check that replays each simultaneous move with a different action, and warns, once, if a seat that has yet
 * to act can tell which action was played.
 */
export function openChoices(rules: Rules, options: LawOptions, findings: Findings): (step: Played) => void {
  let observe: Observe | undefined;
  let [steps, warned] = [0, false];

  /** Whether a seat has yet to choose. In a script, a question that the last step asked is a reply, and no rival choice. */
  function stillWaits(state: unknown, viewer: number): boolean {
    if (rules.outcome(state) || !rules.actors(state).includes(viewer)) return false;
    return !rules.script?.questions(state).some(({ seat, isNew }) => seat === viewer && isNew);
  }

  function warningFor(step: Played, seat: number): string | undefined {
    const { before, action, recording } = step;
    const actors = rules.actors(before);
    if (actors.length < 2 || !actors.includes(seat)) return undefined;
    if (rules.script?.questions(before).some((question) => question.seat === seat && question.open)) return undefined;
    const listed = rules.actions(before, seat);
    if (rules.anytime(before, seat).some((other) => equal(other, action))) return undefined;
    const other = listed[steps++ % listed.length];
    if (equal(other, action)) return undefined;
    const audiences = [action, other].map((choice) => audienceOf(rules, options, choice, before));
    const rivals = actors.filter(
      (viewer) => viewer !== seat && !audiences.some((audience) => audience === true || audience.includes(viewer)),
    );
    if (rivals.length === 0) return undefined;
    const ran = rerun(rules, before, { seat, action: other }, recording);
    if (!ran) return undefined;

    observe ??= observer(rules);
    const twin = { before, seat, action: other, ran };
    for (const viewer of rivals) {
      if (![step.ran, ran].every(({ state }) => stillWaits(state, viewer))) continue;
      const difference = distinguish(observe(step, viewer), observe(twin, viewer));
      if (difference === undefined) continue;
      return (
        `Seats ${seat} and ${viewer} act at once, but seat ${viewer} can tell ${show(action)} from ${show(other)} ` +
        `before it chooses: ${difference}. If the choice is secret, ` +
        `${rules.hidden ? 'keep it out of what hidden shows' : 'give the game hidden'}. ` +
        `If not, ${rules.script ? 'ask with { open: true }, or ' : ''}${adviceOnReveals(rules, viewer)}.`
      );
    }
    return undefined;
  }

  return (step) => {
    const { seat } = step;
    if (warned || seat === undefined) return;
    const warning = attempt(() => warningFor(step, seat));
    if (warning === undefined) return;
    findings.warn(warning);
    warned = true;
  };
}
