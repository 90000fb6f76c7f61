import type { Ran } from '../../engine/draft-runner.js';
import { LAWS } from '../../engine/laws.js';
import type { Rules } from '../../engine/rules.js';
import { equal } from '../../json/compare.js';
import { type Path, valueAt } from '../../json/json.js';
import type { Findings } from '../findings.js';
import type { LawOptions } from '../options.js';
import { rerun } from '../trial.js';
import { attempt, Violation } from '../violation.js';
import { contrast, givesUp, type Held } from './contrast.js';
import type { KeptFrom } from './declared.js';
import { type Observation, observer, tellApart, type Viewer } from './observe.js';
import { secretChoices } from './secret-choice.js';
import type { Step, Twin } from './twins.js';

/** Whether a viewer still cannot tell the twin from the real game. Where it can by a secret alone, this throws. */
export type CompareTwin = (step: Step, twin: Twin, viewer: Viewer) => boolean;

export function twinComparer(rules: Rules, keptFrom: KeptFrom, options: LawOptions, findings: Findings): CompareTwin {
  const observe = observer(rules);
  const isSecretChoice = secretChoices(rules, keptFrom);
  const observed = new WeakMap<Ran, Map<Viewer, Observation>>();

  function observeOnce(ran: Ran, viewer: Viewer): Observation {
    const all = observed.get(ran) ?? new Map<Viewer, Observation>();
    if (!all.has(viewer)) observed.set(ran, all.set(viewer, observe(ran, viewer)));
    return all.get(viewer)!;
  }

  function keptInBoth(real: unknown, twin: unknown, viewer: Viewer): Path[] {
    const theirs = attempt(() => keptFrom(twin, viewer)) ?? [];
    return keptFrom(real, viewer).filter((path) => theirs.includes(path));
  }

  function held(real: unknown, twin: unknown, viewer: Viewer): Held {
    const valuesIn = (state: unknown): unknown[] => keptFrom(real, viewer).map((path) => valueAt(state, path));
    return [valuesIn(real), valuesIn(twin)];
  }

  /** The outcome, and whose turn it is, are public whatever they depend on. */
  const standing = (state: unknown): unknown => rules.outcome(state) ?? rules.actor(state);

  /** Whether the step may tell the two games apart: it gives a secret up, or `reveals` says so. */
  function mayTell({ before, action, ran }: Step, twin: Twin, viewer: Viewer, byEvents: boolean): boolean {
    if (before === undefined) return false;
    const { choice } = twin;
    if (byEvents && options.reveals?.(action, before)) return true;
    if (choice && (options.reveals?.(choice.action, choice.before) || options.reveals?.(choice.other, choice.before)))
      return true;
    if (choice && !isSecretChoice(choice)) return true;
    return givesUp(held(before, twin.before, viewer), held(ran.state, twin.ran.state, viewer));
  }

  /** What the step gives in the twin with the real secrets. That is no reachable game, so it can only acquit. */
  function controlStep({ before, action, tape }: Step, twin: Twin, viewer: Viewer): Ran | undefined {
    const found =
      before === undefined ? undefined : contrast(before, twin.before, keptInBoth(before, twin.before, viewer));
    return found && rerun(rules, found.control ?? before, action, tape);
  }

  return (step, twin, viewer) => {
    const { state } = step.ran;
    const found = contrast(state, twin.ran.state, keptInBoth(state, twin.ran.state, viewer));
    if (!found || !attempt(() => equal(standing(state), standing(twin.ran.state)))) return false;
    const ours = observeOnce(step.ran, viewer);
    const theirs = attempt(() => observe(twin.ran, viewer));
    if (!theirs) return false;
    const leak = tellApart(ours, theirs);
    if (!leak) {
      for (const path of found.secrets) findings.checked(path, viewer);
      return true;
    }

    // Where more than secrets differs, before the step or after it, the rest must be shown to make no difference.
    const byEvents = !equal(ours.events, theirs.events);
    const same = (ran: Ran | undefined): boolean =>
      !!ran &&
      equal(
        ours,
        attempt(() => observe(ran, viewer)),
      );
    if (found.control !== undefined && !same({ state: found.control, events: step.ran.events })) return false;
    const partedEarlier = twin.before !== step.before;
    if (byEvents && (partedEarlier || found.control !== undefined) && !same(controlStep(step, twin, viewer)))
      return false;
    if (mayTell(step, twin, viewer, byEvents)) return false;

    const who = viewer === null ? 'a spectator' : `seat ${viewer}`;
    const lines = [
      `Two games differ in ${found.secrets.map((path) => path.join('.')).join(' and ')}, and ${who} can tell: ${leak}.`,
      `In the other game, ${twin.origin}.`,
      ...(byEvents && step.before !== undefined ? ['If this action is meant to tell that, say so with reveals.'] : []),
    ];
    throw new Violation(LAWS.secrets, lines.join('\n'), partedEarlier ? twin.before : undefined);
  };
}
