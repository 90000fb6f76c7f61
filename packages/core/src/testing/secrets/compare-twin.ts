import type { Rules } from '../../game/rules.js';
import { equal } from '../../json/compare.js';
import { show } from '../../json/show.js';
import { type Path, valueAt } from '../../json/tree.js';
import { LAWS } from '../../runner/laws.js';
import type { LawOptions } from '../options.js';
import type { Findings } from '../report.js';
import { kindOf, rerun } from '../trial.js';
import { attempt, Violation } from '../violation.js';
import { contrast, givesUp, type Held } from './contrast.js';
import { adviceOnReveals, audienceOf, type KeptFrom } from './declared.js';
import { nameViewer, type Observe, type Observed, tellApart, type Viewer } from './observe.js';
import { secretChoices } from './secret-choice.js';
import type { Step, Twin } from './twins.js';

const ASK_ALL = 'Who may act is public, so ask every seat that might act, and let it pass.';

/** Whether a viewer still cannot tell the twin from the real game. Where it can by a secret alone, this throws. */
export type CompareTwin = (step: Step, twin: Twin, viewer: Viewer) => boolean;

export function twinComparer(
  rules: Rules,
  observe: Observe,
  keptFrom: KeptFrom,
  options: LawOptions,
  findings: Findings,
): CompareTwin {
  const isSecretChoice = secretChoices(rules, keptFrom);

  function keptInBoth(real: unknown, twin: unknown, viewer: Viewer): Path[] {
    const theirs = attempt(() => keptFrom(twin, viewer)) ?? [];
    return keptFrom(real, viewer).filter((path) => theirs.includes(path));
  }

  function held(real: unknown, twin: unknown, viewer: Viewer): Held {
    const valuesIn = (state: unknown): unknown[] => keptFrom(real, viewer).map((path) => valueAt(state, path));
    return [valuesIn(real), valuesIn(twin)];
  }

  /** The outcome is public whatever it depends on, and so is whose turn it is in a game that names no seats. */
  const standing = (state: unknown): unknown => rules.outcome(state) ?? (rules.namesSeats || rules.actor(state));

  const sayWho = (viewer: Viewer): string => `If this action is meant to tell that, ${adviceOnReveals(rules, viewer)}.`;

  /** Whether the step may tell the two games apart: `reveals` says that this viewer may learn, or a secret is given up. */
  function mayTell(step: Step, twin: Twin, viewer: Viewer, secrets: readonly Path[], byStep: boolean): boolean {
    const { before, ran } = step;
    if (before === undefined) return false;
    const { choice } = twin;
    const telling = [...(byStep ? [step] : []), ...(choice ? [choice, { ...choice, action: choice.other }] : [])].map(
      (move) => ({ action: move.action, audience: audienceOf(rules, options, move.action, move.before) }),
    );
    if (telling.some(({ audience }) => audience !== true && audience.includes(viewer))) return true;
    if (choice && !isSecretChoice(choice)) return true;
    if (givesUp(held(before, twin.before, viewer), held(ran.state, twin.ran.state, viewer))) return true;

    // `true` comes last, so that the report lists only what nothing else accounts for.
    const toAnyone = telling.find(({ audience }) => audience === true);
    if (toAnyone) for (const secret of secrets) findings.excused(secret, viewer, kindOf(toAnyone.action));
    return toAnyone !== undefined;
  }

  /** What the step gives in the twin with the real secrets. That is no reachable game, so it can only acquit. */
  function controlStep(step: Step, twin: Twin, viewer: Viewer): Observed | undefined {
    const { before } = step;
    const found =
      before === undefined ? undefined : contrast(before, twin.before, keptInBoth(before, twin.before, viewer));
    const ran = found && rerun(rules, found.control ?? before, step, step.tape);
    return ran && { ...step, ran };
  }

  function leaked(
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

  return (step, twin, viewer) => {
    const { state } = step.ran;
    const found = contrast(state, twin.ran.state, keptInBoth(state, twin.ran.state, viewer));
    if (!found || !attempt(() => equal(standing(state), standing(twin.ran.state)))) return false;
    const ours = observe(step, viewer);
    const theirs = attempt(() => observe(twin, viewer));
    if (!theirs) return false;
    const leak = tellApart(ours, theirs);
    if (!leak) {
      for (const path of found.secrets) findings.checked(path, viewer);
      return true;
    }

    // Where more than secrets differs, before the step or after it, the rest must be shown to make no difference.
    const same = (control: Observed | undefined): boolean =>
      !!control &&
      equal(
        ours,
        attempt(() => observe(control, viewer)),
      );
    const partedEarlier = twin.before !== step.before;
    // The step may have written who is to act into an open part of the state, and that is no excuse.
    const byActors = !equal(ours.told.actors, theirs.told.actors);
    if (byActors && partedEarlier && same(controlStep(step, twin, viewer))) {
      if (mayTell(step, twin, viewer, found.secrets, true)) return false;
      const actors = `actors is ${show(ours.told.actors)} in one and ${show(theirs.told.actors)} in the other`;
      throw leaked(step, twin, viewer, found.secrets, actors, `${ASK_ALL} ${sayWho(viewer)}`);
    }

    const byEvents = !equal(ours.told.events, theirs.told.events);
    const byStep = byEvents || !equal(ours.told.action, theirs.told.action);
    if (found.control !== undefined && !same({ ...step, ran: { ...step.ran, state: found.control } })) return false;
    if (byEvents && (partedEarlier || found.control !== undefined) && !same(controlStep(step, twin, viewer)))
      return false;
    if (mayTell(step, twin, viewer, found.secrets, byStep)) return false;
    throw leaked(
      step,
      twin,
      viewer,
      found.secrets,
      leak,
      byStep && step.before !== undefined ? sayWho(viewer) : undefined,
    );
  };
}
