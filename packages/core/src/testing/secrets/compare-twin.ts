// Decides whether a viewer learned a secret, by comparing one step of the real game with the same step of a twin: a
// game that differs from it in one draw or choice. A visible difference is a leak only if the secrets alone caused it,
// and the step did not declassify them (reveal them on purpose).

import type { Rules } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { show } from '../../json/show.js';
import { type Path, valueAt } from '../../json/tree.js';
import { LAWS } from '../../runner/laws.js';
import type { LawOptions } from '../options.js';
import type { Findings } from '../report.js';
import { kindOf, rerun } from '../trace.js';
import { attempt, Violation } from '../violation.js';
import { contrast, removesFromSecrets, type SecretValues } from './contrast.js';
import { adviceOnReveals, audienceOf, type HiddenPaths } from './declared.js';
import { distinguish, nameViewer, type Observe, type Observed, type Viewer } from './observe.js';
import { secretChoices } from './secret-choice.js';
import type { Step, Twin } from './twins.js';

export const ASK_ALL = 'Who may act is public, so ask every seat that might act, and let it pass.';

/**
 * Returns whether a viewer still cannot distinguish the alternative game `twin` from the real one. Throws a Violation
 * if the viewer can, and only a secret explains the difference.
 */
export type CompareTwin = (step: Step, twin: Twin, viewer: Viewer) => boolean;

export function twinComparer(
  rules: Rules,
  observe: Observe,
  hiddenPaths: HiddenPaths,
  options: LawOptions,
  findings: Findings,
): CompareTwin {
  const isSecretChoice = secretChoices(rules, hiddenPaths);

  function hiddenInBoth(real: unknown, twin: unknown, viewer: Viewer): Path[] {
    const theirs = attempt(() => hiddenPaths(twin, viewer)) ?? [];
    return hiddenPaths(real, viewer).filter((path) => theirs.includes(path));
  }

  function secretValues(real: unknown, twin: unknown, viewer: Viewer): SecretValues {
    const valuesIn = (state: unknown): unknown[] => hiddenPaths(real, viewer).map((path) => valueAt(state, path));
    return [valuesIn(real), valuesIn(twin)];
  }

  /**
   * The part of a state that is public even if it depends on a secret: the outcome, and whose turn it is in a game with
   * neither `actors` nor `anytime`.
   */
  const publicStatus = (state: unknown): unknown => rules.outcome(state) ?? (rules.namesSeats || rules.actor(state));

  const revealsAdvice = (viewer: Viewer): string =>
    `If this action is meant to tell that, ${adviceOnReveals(rules, viewer)}.`;

  /**
   * Whether the viewer is allowed to distinguish the two games after this step: `reveals` permits it, the games
   * diverged at a choice made in public, or the step took something out of a secret, such as a card played from a hand.
   */
  function isDeclassified(step: Step, twin: Twin, viewer: Viewer, secrets: readonly Path[], byStep: boolean): boolean {
    const { before, ran } = step;
    if (before === undefined) return false;
    const { choice } = twin;
    const telling = [...(byStep ? [step] : []), ...(choice ? [choice, { ...choice, action: choice.other }] : [])].map(
      (move) => ({ action: move.action, audience: audienceOf(rules, options, move.action, move.before) }),
    );
    if (telling.some(({ audience }) => audience !== true && audience.includes(viewer))) return true;
    if (choice && !isSecretChoice(choice)) return true;
    if (removesFromSecrets(secretValues(before, twin.before, viewer), secretValues(ran.state, twin.ran.state, viewer)))
      return true;

    // A `reveals` that returned `true` is considered last, so that the report lists only leaks with no other excuse.
    const toAnyone = telling.find(({ audience }) => audience === true);
    if (toAnyone) for (const secret of secrets) findings.excused(secret, viewer, kindOf(toAnyone.action));
    return toAnyone !== undefined;
  }

  /**
   * A control experiment: runs the step on the alternative game's state with the real game's secrets put in. That state
   * may be unreachable, so a difference seen there can dismiss a suspected leak, but is never reported itself.
   */
  function controlStep(step: Step, twin: Twin, viewer: Viewer): Observed | undefined {
    const { before } = step;
    const found =
      before === undefined ? undefined : contrast(before, twin.before, hiddenInBoth(before, twin.before, viewer));
    const ran = found && rerun(rules, found.control ?? before, step, step.recording);
    return ran && { ...step, ran };
  }

  return (step, twin, viewer) => {
    const { state } = step.ran;
    const found = contrast(state, twin.ran.state, hiddenInBoth(state, twin.ran.state, viewer));
    if (!found || !attempt(() => equal(publicStatus(state), publicStatus(twin.ran.state)))) return false;
    const ours = observe(step, viewer);
    const theirs = attempt(() => observe(twin, viewer));
    if (!theirs) return false;
    const leak = distinguish(ours, theirs);
    if (!leak) {
      for (const path of found.secrets) findings.checked(path, viewer);
      return true;
    }

    // If the games differ in more than secrets, before or after the step, a control must show that the rest has no
    // effect.
    const seenIn = (control: Observed): unknown => attempt(() => observe(control, viewer));
    const same = (control: Observed | undefined): boolean => !!control && equal(ours, seenIn(control));
    const divergedEarlier = twin.before !== step.before;
    // A secret that decides who acts next is a leak, even if the step wrote the actors into a public part of the state.
    const byActors = !equal(ours.told.actors, theirs.told.actors);
    if (byActors && divergedEarlier && same(controlStep(step, twin, viewer))) {
      if (isDeclassified(step, twin, viewer, found.secrets, true)) return false;
      const actors = `actors is ${show(ours.told.actors)} in one and ${show(theirs.told.actors)} in the other`;
      throw leaked(step, twin, viewer, found.secrets, actors, `${ASK_ALL} ${revealsAdvice(viewer)}`);
    }

    const byEvents = !equal(ours.told.events, theirs.told.events);
    const byStep = byEvents || !equal(ours.told.action, theirs.told.action);
    if (found.control !== undefined && !same({ ...step, ran: { ...step.ran, state: found.control } })) return false;
    if (byEvents && (divergedEarlier || found.control !== undefined) && !same(controlStep(step, twin, viewer)))
      return false;
    if (isDeclassified(step, twin, viewer, found.secrets, byStep)) return false;
    const mend = byStep && step.before !== undefined ? revealsAdvice(viewer) : undefined;
    throw leaked(step, twin, viewer, found.secrets, leak, mend);
  };
}

/** Makes the Violation for a viewer that can tell two games apart by `leak`, although they differ only in secrets. */
export function leaked(
  step: Step,
  twin: Twin,
  viewer: Viewer,
  secrets: readonly Path[],
  leak: string,
  mend?: string,
): Violation {
  const lines = [
    `Two games differ in ${secrets.map((path) => path.join('.')).join(' and ')}, and ${nameViewer(viewer)} can tell: ${leak}.`,
    `In the other game, ${twin.origin()}.`,
    ...(mend ? [mend] : []),
  ];
  return new Violation(LAWS.secrets, lines.join('\n'), twin.before === step.before ? undefined : twin.before);
}
