// Puts a game's views, actions and events into words, for any front end.

import type { Outcome } from '../game/definition.js';
import type { Game } from '../game/game.js';
import { rulesOf } from '../game/rules.js';
import type { Text } from '../game/text.js';
import { describeScriptEvent, describeScriptView, describeTagged } from './script-wording.js';

/** Puts a game into words. It uses the game's own `text` where there is one, and a plain default for the rest. */
export interface Narrator {
  readonly action: (action: unknown) => string;
  readonly scene: (view: unknown) => string[];
  readonly events: (events: readonly unknown[]) => string[];
  readonly status: (view: unknown) => string[];
  readonly outcome: (outcome: Outcome, view: unknown) => string;
}

/** Creates the narrator of a game, under that game's config. */
export function createNarrator(game: Game, text: Text): Narrator {
  const { config } = game;
  const { script } = rulesOf(game);
  const ownWords = (event: unknown): string | undefined => text.event?.(event, config);
  const plainScene = (view: unknown): string[] =>
    script ? describeScriptView(view, script.zones) : [JSON.stringify(view)];
  return {
    action: (action) => text.action?.(action) ?? (script ? describeTagged(action) : plainly(action)),
    scene: (view) => (text.scene ? [text.scene(view, config)] : text.status ? [] : plainScene(view)),
    events: (events) =>
      events.map((event) =>
        script ? describeScriptEvent(event, (own) => ownWords(own) || undefined) : (ownWords(event) ?? plainly(event)),
      ),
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
