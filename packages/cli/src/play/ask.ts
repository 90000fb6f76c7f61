import { createMenu, namesSeats } from 'rollstep/internal';
import type { Match } from 'rollstep/replay';
import type { GameModule } from '../input/game-module.js';
import type { Narrator } from '../output/narrator.js';
import { createHints } from './hint.js';
import type { Screen, Silence } from './screen.js';

/** What a person wants: to play these actions in order, to pass the keyboard to another seat, or to stop. */
export type Answer =
  | { readonly actions: readonly unknown[] }
  | { readonly seat: number }
  | { readonly ending: 'quit' | Silence['ending'] };

/** Makes the function that shows a seat its choices, and asks until a line means something. */
export function createAsker(
  module: GameModule,
  people: readonly number[],
  narrator: Narrator,
  screen: Screen,
): (match: Match, seat: number) => Promise<Answer> {
  const { game, text } = module;
  const hint = createHints(game, module, narrator.action);
  const mayPass = namesSeats(game) && people.length > 1;

  return async (match, seat) => {
    const { state } = match;
    const menu = text.read
      ? undefined
      : createMenu(game.actionsOf(state, seat), narrator.action, game.anytime(state, seat));
    const role = game.actors(state).includes(seat) ? 'to act' : 'out of turn';
    const scene = [
      ...narrator.scene(game.view(state, seat)),
      ...(mayPass ? [`Seat ${seat}, ${role}. Type seat N to pass the keyboard.`] : []),
      ...(menu?.lines ?? []),
    ];

    // The scene is shown again only where the screen redraws it anyway.
    for (let again = false; ; again = true) {
      const line = await screen.ask(again && !text.keys ? [] : scene, menu?.prompt ?? text.prompt ?? 'Your move:');
      if (typeof line !== 'string') return line;
      const other = mayPass ? /^\s*seat\s+(\d+)\s*$/i.exec(line)?.[1] : undefined;
      if (other !== undefined) {
        if (people.includes(Number(other))) return { seat: Number(other) };
        screen.tell([`People play seats ${people.join(', ')}.`]);
      } else if (line.trim() === '?') {
        screen.tell([hint(match, seat)]);
      } else {
        const reading = (menu ?? text).read!(line);
        if (reading.kind === 'quit') return { ending: 'quit' };
        if (reading.kind === 'play') return { actions: reading.actions };
        screen.tell([reading.message]);
      }
    }
  };
}
