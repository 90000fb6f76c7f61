import type { SeenMoment, Text } from 'rollstep';
import { type Match, stateAt, timeline, viewTimeline } from 'rollstep/replay';
import { createNarrator } from './narrator.js';
import { drained } from './stdout.js';
import { print } from './terminal.js';

/** How a match stands at step `to`: its state, or one seat's view of that. */
export function summary(match: Match, to: number, viewer: number | undefined): object {
  const { game } = match;
  const state = stateAt(match, to);
  const seen = viewer === undefined ? { state } : { seat: viewer, view: game.view(state, viewer) };
  return { game: game.id, version: game.version, steps: to, ...seen, outcome: game.outcome(state) };
}

/** Prints a match up to step `to`: as one seat saw it, or with every action and event. */
export async function tell(match: Match, text: Text, to: number, viewer: number | undefined): Promise<void> {
  const { game } = match;
  const narrator = createNarrator(game, text);
  const moments = viewer === undefined ? wholeMoments(match) : viewTimeline(match, viewer);
  for (const { step, seat, action, events, view } of moments) {
    const lines = narrator.events(events);
    if (step > 0) {
      const isUnseen = game.hidden && viewer !== undefined && seat !== viewer && action === null;
      lines.unshift(
        `step ${step}: ${game.seats > 1 ? `seat ${seat}: ` : ''}${isUnseen ? '(hidden)' : narrator.action(action)}`,
      );
      lines.push(...narrator.status(view));
    }
    if (lines.length > 0) print(lines.join('\n'));
    if (!(await drained())) return;
    if (step < to) continue;

    const outcome = game.outcome(stateAt(match, step));
    return print(
      (outcome
        ? [narrator.outcome(outcome, view)]
        : [...narrator.scene(view), `The game is not over after step ${step}.`]
      ).join('\n'),
    );
  }
}

function* wholeMoments(match: Match): Generator<SeenMoment> {
  for (const moment of timeline(match)) yield { ...moment, view: match.game.view(moment.state, null) };
}
