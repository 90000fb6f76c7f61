import type { Game, Outcome, Text } from 'rollstep';

/** Puts a game into words. It uses the game's own `text` where there is one, and a plain default for the rest. */
export interface Narrator {
  readonly action: (action: unknown) => string;
  readonly scene: (view: unknown) => string[];
  readonly events: (events: readonly unknown[]) => string[];
  readonly status: (view: unknown) => string[];
  readonly outcome: (outcome: Outcome, view: unknown) => string;
}

export function createNarrator({ config }: Game, text: Text): Narrator {
  return {
    action: (action) => text.action?.(action) ?? plainly(action),
    scene: (view) => (text.scene ? [text.scene(view, config)] : text.status ? [] : [JSON.stringify(view)]),
    events: (events) => events.map((event) => text.event?.(event, config) ?? plainly(event)),
    status: (view) => (text.status ? [text.status(view, config)] : []),
    outcome: (outcome, view) =>
      text.outcome?.(outcome, view, config) ?? `Game over: ${outcome.result}. Scores: ${outcome.scores.join(', ')}.`,
  };
}

/** Writes an action or event with no game text, so that `{ type: 'bid', count: 2 }` becomes `bid count=2`. */
function plainly(value: unknown): string {
  if (typeof value === 'string') return value;
  const { type, ...rest } = (value ?? {}) as Record<string, unknown>;
  if (typeof type !== 'string') return JSON.stringify(value);
  return [type, ...Object.entries(rest).map(([key, part]) => `${key}=${JSON.stringify(part)}`)].join(' ');
}
