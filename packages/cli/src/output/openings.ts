// Writes what an equilibrium strategy does at each seat's first decision.
import type { SeenMoment } from 'rollstep';
import type { Narrator, Opening } from 'rollstep/internal';
import { count, percent } from './figures.js';

const MOST = { rows: 12, actions: 5, label: 200, column: 48 };

/** An action whose chance is below this would be shown as 0%, so it is not listed by name. */
const RARE = 0.0005;

/**
 * Writes a table for each seat of an equilibrium: what the seat has seen at its first decision, and how often it plays
 * each action there.
 */
export function openingsText(openings: readonly Opening[], narrator: Narrator): string[] {
  return [...new Set(openings.map(({ seat }) => seat))].map((seat) => {
    const own = openings.filter((opening) => opening.seat === seat);
    const shown = own.slice(0, MOST.rows);
    const scenes = shown.map(({ history }) => sceneOf(history, narrator));
    // Two different histories may end in the same view. Their labels then tell the steps too, and if need be the setup.
    const storiesFrom = (step: number): string[] =>
      shown.map(({ history }, at) => `${storyOf(history.slice(step), narrator)} ${scenes[at]}`);
    const areDistinct = (texts: readonly string[]): boolean => new Set(texts).size === texts.length;
    const labels = ([scenes, storiesFrom(1)].find(areDistinct) ?? storiesFrom(0)).map(oneLine);
    const width = Math.max(...labels.map(({ length }) => length));
    const rows = shown.map(({ mix }, at) => {
      const lead = width > MOST.column ? `${labels[at]}\n    ` : labels[at]!.padEnd(width);
      return `  ${lead}  ${mixText(mix, narrator)}`;
    });
    const rest =
      own.length > shown.length ? [`  and ${count(own.length - shown.length)} more, which --json lists`] : [];
    return [`Seat ${seat}'s first decision`, ...rows, ...rest].join('\n');
  });
}

/** Returns a script's openings for `--json`. Of each view's `script` they keep the open questions, as the rest is private. */
export function withoutPrivateScript(openings: readonly Opening[]): Opening[] {
  const trimmed = (moment: SeenMoment): SeenMoment => {
    const view = moment.view as { script: { asking: unknown } };
    return { ...moment, view: { ...view, script: { asking: view.script.asking } } };
  };
  return openings.map((opening) => ({ ...opening, history: opening.history.map(trimmed) }));
}

function sceneOf(history: readonly SeenMoment[], narrator: Narrator): string {
  const { view } = history.at(-1)!;
  return [...narrator.status(view), narrator.scene(view).join('; ')].join(' ').trim();
}

function storyOf(history: readonly SeenMoment[], narrator: Narrator): string {
  return history
    .flatMap(({ seat, action, events }) => [
      ...(action === null ? [] : [`Seat ${seat}: ${narrator.action(action)}.`]),
      ...narrator.events(events),
    ])
    .join(' ');
}

function oneLine(text: string): string {
  const letters = Array.from(text.replace(/\s+/g, ' ').trim());
  return letters.length > MOST.label ? `${letters.slice(0, MOST.label - 3).join('')}...` : letters.join('');
}

/** Writes a mixed strategy with its likeliest actions first, followed by the total chance of all the others. */
function mixText(mix: Opening['mix'], narrator: Narrator): string {
  const ranked = mix.toSorted((a, b) => b.chance - a.chance);
  const shown = ranked.slice(0, MOST.actions).filter(({ chance }) => chance >= RARE);
  const rest = ranked.slice(shown.length).reduce((sum, { chance }) => sum + chance, 0);
  return [
    ...shown.map(({ action, chance }) => `${oneLine(narrator.action(action))} (${percent(chance, 1)})`),
    ...(rest >= RARE ? [`others (${percent(rest, 1)})`] : []),
  ].join(', ');
}
