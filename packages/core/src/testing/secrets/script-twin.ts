// Compares a step of a script with the same step of a twin. A script does not reproduce an edited state, so the control
// experiments of compare-twin.ts cannot be run, and only games that were really played are compared.
//
// A script says what each viewer is meant to see: the cards that move or are shown, the zones, the open answers and the
// outcome. While those are the same in both games, any other difference is a tell. A tell about a hidden card gives a
// warning, since many rule books have one, and a tell about a field that the `secrets` option names breaks the law.

import type { Rules } from '../../game/rules.js';
import { type Difference, differences, equal } from '../../json/compare.js';
import { show, showPath } from '../../json/show.js';
import { isRecord, type Path, readPath, valueAt, withValueAt } from '../../json/tree.js';
import type { LawOptions } from '../options.js';
import { isPileCall } from '../recording.js';
import type { Findings } from '../report.js';
import { kindOf } from '../trace.js';
import { attempt } from '../violation.js';
import { ASK_ALL, type CompareTwin, leaked } from './compare-twin.js';
import { contrast, removesFromSecrets, type SecretValues } from './contrast.js';
import { adviceOnReveals, audienceOf, type HiddenPaths } from './declared.js';
import { nameViewer, type Observation, type Observe, type Observed, type Viewer, viewersOf } from './observe.js';
import type { Step, Twin } from './twins.js';

interface ScriptComparer {
  /** Must be called with each step of the real game, before that step is compared with any twin. */
  beginStep(step: Step): void;
  readonly compare: CompareTwin;
}

/** Creates the comparison of a script's twins. `hiddenPaths` gives the secrets that lie outside the zones. */
export function scriptComparer(
  rules: Rules,
  observe: Observe,
  hiddenPaths: HiddenPaths,
  options: LawOptions,
  findings: Findings,
): ScriptComparer {
  const zones = rules.script!.zones.map((zone) => ({ ...zone, path: readPath(zone.name) }));
  const cardDraws = new Set(zones.flatMap((from) => zones.map((to) => `${from.name} to ${to.name}`)));
  /** The setup has no action to ask `reveals` about, so its warnings wait for the first step. */
  let waiting: ((first: Step) => void)[] = [];

  const zonesHiddenFrom = (viewer: Viewer): Path[] =>
    zones.flatMap(({ path, seenBy }) => (seenBy === 'everyone' || seenBy.includes(viewer as number) ? [] : [path]));

  function meantToSee(step: Observed, viewer: Viewer): unknown {
    const { view, events, action } = observe(step, viewer).told;
    const cards = zones.map(({ path }) => valueAt(view, path));
    return [(events as unknown[]).filter(isZoneEvent), cards, action, rules.outcome(step.ran.state)];
  }

  /** Lists the hidden zones in which two games differ. A twin that began at a die has none, since dice may be public. */
  function differingZones(real: unknown, other: unknown, { redrawn }: Twin, viewer: Viewer): Path[] {
    if (redrawn && !(isPileCall(redrawn) && cardDraws.has(redrawn.label ?? ''))) return [];
    return zonesHiddenFrom(viewer).filter((path) => !equal(valueAt(real, path), valueAt(other, path)));
  }

  function differingSecrets(step: Step, twin: Twin, viewer: Viewer): readonly Path[] {
    const theirs = attempt(() => hiddenPaths(twin.ran.state, viewer)) ?? [];
    const inBoth = hiddenPaths(step.ran.state, viewer).filter((path) => theirs.includes(path));
    return (inBoth.length > 0 && contrast(step.ran.state, twin.ran.state, inBoth)?.secrets) || [];
  }

  /** Asks `reveals` about this step, and about the choice at which the games diverged. It may name the viewer, or say `true`. */
  function permission(step: Step, { choice }: Twin, viewer: Viewer): 'named' | 'anyone' | undefined {
    const audiences = [step, ...(choice ? [choice, { ...choice, action: choice.other }] : [])]
      .filter(({ before }) => before !== undefined)
      .map(({ action, before }) => audienceOf(rules, options, action, before));
    if (audiences.some((audience) => audience !== true && audience.includes(viewer))) return 'named';
    return audiences.includes(true) ? 'anyone' : undefined;
  }

  /**
   * Whether the secrets, and nothing else, account for a tell. They do if it repeats their values. Otherwise the games
   * must have differed in no card, and a draw or choice of this very step must have changed no public field as well.
   */
  function isToldBy(secrets: readonly Path[], tell: Tell, step: Step, twin: Twin, cardsDiffer: boolean): boolean {
    const [real, other] = [step.ran.state, twin.ran.state];
    const values = secrets.flatMap((path) => [...differences(valueAt(real, path), valueAt(other, path))]);
    if (values.some(({ before, after }) => equal([before, after], [tell.before, tell.after]))) return true;
    if (cardsDiffer) return false;
    const publicPart = (state: unknown): unknown =>
      [...secrets, ['script']].reduce((rest, path) => withValueAt(rest, path, null), state);
    return twin.before !== step.before || equal(publicPart(real), publicPart(other));
  }

  function failUnlessRevealed(secrets: readonly Path[], tell: Tell, step: Step, twin: Twin, viewer: Viewer): void {
    const valuesIn = (real: unknown, other: unknown): SecretValues => {
      const paths = hiddenPaths(real, viewer);
      return [paths.map((path) => valueAt(real, path)), paths.map((path) => valueAt(other, path))];
    };
    const isSetup = step.before === undefined;
    if (!isSetup && removesFromSecrets(valuesIn(step.before, twin.before), valuesIn(step.ran.state, twin.ran.state)))
      return;
    const allowed = permission(step, twin, viewer);
    const mend = isSetup ? undefined : `If this action is meant to tell that, ${adviceOnReveals(rules, viewer)}.`;
    if (!allowed) throw leaked(step, twin, viewer, secrets, describeTell(tell), mend);
    if (allowed === 'anyone') for (const secret of secrets) findings.excused(secret, viewer, kindOf(step.action));
  }

  function warnUnlessRevealed(cards: readonly Path[], tell: Tell, step: Step, twin: Twin, viewer: Viewer): void {
    const when = step.before === undefined ? 'At the start' : `After ${show(step.action)}`;
    const where = cards.map((path) => path.join('.')).join(' or ');
    const warning =
      `${when}, ${nameViewer(viewer)} can infer something of a card in ${where} that it was not shown: ` +
      `${describeTell(tell)}. ${tell.mend ? `${tell.mend} ` : ''}If the rules mean to tell that, show the card, or ` +
      `${adviceOnReveals(rules, viewer)}${step.before === undefined ? ", for the game's first action" : ''}.`;
    const decide = (played: Step): void => {
      const allowed = permission(played, twin, viewer);
      if (!allowed) findings.warn(warning, tell.what.replace(/\d+/g, ''));
      if (allowed === 'anyone') for (const zone of cards) findings.excused(zone, viewer);
    };
    if (step.before === undefined && !rules.outcome(step.ran.state)) waiting.push(decide);
    else decide(step);
  }

  return {
    beginStep(step) {
      if (step.before !== undefined) for (const decide of waiting) decide(step);
      waiting = [];
      for (const viewer of viewersOf(rules)) {
        for (const path of zonesHiddenFrom(viewer)) {
          const seen = valueAt(observe(step, viewer).told.view, path);
          if (Array.isArray(seen) && seen.includes(null)) findings.kept(path, viewer);
        }
      }
    },

    compare(step, twin, viewer) {
      if (equal(step.ran.state, twin.ran.state)) return false;
      if (!attempt(() => equal(meantToSee(step, viewer), meantToSee(twin, viewer)))) return false;
      const cards = differingZones(step.ran.state, twin.ran.state, twin, viewer);
      const secrets = differingSecrets(step, twin, viewer);
      const tell = findTell(observe(step, viewer), observe(twin, viewer));
      if (!tell) {
        for (const path of [...cards, ...secrets]) findings.checked(path, viewer);
        return true;
      }

      const told = cards.length > 0 ? cards : differingZones(step.before, twin.before, twin, viewer);
      if (secrets.length > 0 && isToldBy(secrets, tell, step, twin, told.length > 0))
        failUnlessRevealed(secrets, tell, step, twin, viewer);
      else if (told.length > 0) warnUnlessRevealed(told, tell, step, twin, viewer);
      return false;
    },
  };
}

function isZoneEvent(event: unknown): boolean {
  return isRecord(event) && (event.type === 'moved' || event.type === 'shown') && 'seenBy' in event;
}

/** Something that a viewer observes, with its value in the real game (`before`) and in the twin (`after`). */
interface Tell extends Omit<Difference, 'path'> {
  readonly what: string;
  readonly mend?: string;
}

function describeTell({ what, before, after }: Tell): string {
  return `${what} is ${show(before)} in one game and ${show(after)} in the other`;
}

/** Finds the first thing by which a viewer can tell two games apart, looking first where a rule's author would. */
function findTell({ told: ours }: Observation, { told: theirs }: Observation): Tell | undefined {
  if (equal(ours, theirs)) return undefined;
  const both = (read: (told: Observation['told']) => unknown): [unknown, unknown] => [read(ours), read(theirs)];

  const [field] = differences(...both(({ view }) => ({ ...(view as object), script: null })));
  if (field) return { ...field, what: `the field ${showPath(field.path)}` };

  const events = both(({ events }) => (events as unknown[]).filter((event) => !isZoneEvent(event)));
  const [event] = differences(...events);
  if (event) {
    const [index, ...path] = event.path;
    const whole = valueAt(events[0], [index!]) ?? valueAt(events[1], [index!]);
    const name = isRecord(whole) && 'type' in whole ? `the event ${show(whole.type)}` : 'an event';
    return { ...event, what: path.length > 0 ? `${showPath(path)} of ${name}` : name };
  }

  const scriptIn = ({ view }: Observation['told'], ...path: string[]): unknown => valueAt(view, ['script', ...path]);
  const labels = both((told) => (scriptIn(told, 'asking') as { label: unknown }[]).map(({ label }) => label));
  const channels: [what: string, values: [unknown, unknown], mend?: string][] = [
    ['who is asked', both(({ actors }) => actors), ASK_ALL],
    ['the label of the open questions', labels],
    ['its own list of actions', both(({ actions }) => actions)],
    ['its own list of anytime actions', both(({ anytime }) => anytime)],
    ['the order of the events', both(({ events }) => (events as unknown[]).map(kindOf))],
  ];
  for (const [what, [before, after], mend] of channels)
    if (!equal(before, after)) return { what, before, after, ...(mend && { mend }) };

  // All that remains is the view's record of the current run.
  const [run] = differences(...both((told) => scriptIn(told, 'run')), ['script', 'run']);
  return run && { ...run, what: 'where a run begins', mend: `It shows in the view, at ${showPath(run.path)}.` };
}
