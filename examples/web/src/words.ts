import type { Game, SeenMoment } from 'rollstep';
import { type Moment, stateAt, timeline, viewTimeline } from 'rollstep/replay';
import { exhibitOf } from './games/index.js';
import { type Table, VISITOR } from './state/table.js';

/** The last `count` steps up to the one on show, as the visitor saw them. */
export function seenUpTo({ match, at }: Table, count: number): SeenMoment[] {
  const from = Math.max(0, at - count + 1);
  if (match.game.hidden) return viewTimeline(match, VISITOR, from).slice(0, at - from + 1);
  // `viewTimeline` would go on to the latest step, and a long match is scrubbed through many times a second.
  const seen: SeenMoment[] = [];
  for (const moment of timeline(match, from)) {
    if (moment.step > at) break;
    seen.push({ ...moment, view: moment.state });
  }
  return seen;
}

/** What happened in a step. */
export function tell({ id, config }: Game, { events }: SeenMoment): string {
  return events.map((event) => exhibitOf(id).text.event!(event, config).trim()).join(' ');
}

/** What a run of steps that need no choice came to, such as a whole fight, if the step on show is the last of it. */
export function recapOf({ match, at }: Table, state: unknown): string | undefined {
  const { text, recap } = exhibitOf(match.game.id);
  if (!recap || match.game.actionsOf(state, VISITOR).some((action) => text.automatic!(action))) return undefined;
  let from = at;
  while (from > 0 && text.automatic!(timeline(match, from).next().value!.action)) from--;
  return at - from > 1 ? recap(stateAt(match, from), state, at - from) : undefined;
}

/** Each draw of a step: its label, and its value in words. */
export function drawsOf({ id }: Game, moment: Moment): [string, string][] {
  const { draws } = exhibitOf(id);
  return moment.draws.map(({ label, value }) => [label, draws?.[label]?.(value as number, moment) ?? inWords(value)]);
}

/** Each change of a step: what changed, and from what to what. */
export function changesOf({ changes }: Moment): [string, string][] {
  return changes.map(({ path, before, after }) => [
    path.replaceAll('.', ' '),
    `${inWords(before, path)} → ${inWords(after, path)}`,
  ]);
}

function inWords(value: unknown, path = ''): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (typeof value === 'number') return String(path.endsWith('health') ? Math.max(0, value) : value);
  if (typeof value === 'string') return value;
  if (!value) return 'none';
  return Object.entries(value)
    .map(([key, inner]) => `${key} ${inWords(inner, key)}`)
    .join(', ');
}
