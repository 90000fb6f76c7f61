// Puts a seat's sight of a match into words for the page, which never gets the rules. The host calls this for
// `GET /matches/ID/words?from=N`, so a game's `text` runs only on what the seat of the request's token may see.
import type { Game, SeenMoment, Text } from 'rollstep';
import type { Snapshot } from 'rollstep/client';
import { createNarrator, type Narrator, rulesOf } from 'rollstep/internal';
import type { Words } from './protocol.js';

/** The key of the option of `createHost` that takes the wording. The host's wording.ts is the other side. */
export const WORDING = Symbol.for('rollstep.wording');

interface Sight {
  readonly game: Game;
  readonly seen: Omit<Snapshot, 'connected' | 'error'>;
  readonly steps: readonly { readonly game: Game; readonly moment: SeenMoment }[];
  readonly undos: number;
}

/** Makes the wording of a game from each version's text. The first fault of each text is reported. */
export function createWording(
  versions: readonly { readonly game: Game; readonly text: Text }[],
  report: (problem: Error) => void,
): (sight: Sight) => Words {
  const reported = new Set<number>();

  /** Returns a function that says something in the game's own words, or else in the default ones with players' names. */
  function speakerOf(game: Game, names: readonly string[]) {
    const { text } = versions.find((one) => one.game.version === game.version)!;
    const [own, plain] = [createNarrator(game, text), createNarrator(game, {})];
    return (say: (narrator: Narrator) => string | undefined, fallback = say(plain) ?? ''): string => {
      try {
        const words = say(own) ?? '';
        if (typeof words !== 'string') throw new TypeError(`Expected a string; got a value of type ${typeof words}.`);
        if (words !== say(plain)) return words.trimEnd();
      } catch (cause) {
        if (!reported.has(game.version))
          report(new Error(`The text of ${game.id} failed, so the page uses plain words there.`, { cause }));
        reported.add(game.version);
      }
      return withNames(fallback, names);
    };
  }

  return ({ game, seen, steps, undos }) => {
    const { view, outcome, players, status } = seen;
    const names = players.map(({ name, bot }, seat) => name ?? `${bot ? 'Bot' : 'Player'} ${seat + 1}`);
    const speak = speakerOf(game, names);
    const choiceOf = (action: unknown) => ({ action, name: speak((narrator) => narrator.action(action)) });
    // The page draws the view itself, so it has no use for the default scene.
    const scene = (): string[] => [
      speak((narrator) => narrator.scene(view).join('\n'), ''),
      speak((narrator) => narrator.status(view)[0], ''),
    ];
    return {
      revision: seen.revision,
      step: seen.step,
      undos,
      now: Date.now(),
      names,
      zones: rulesOf(game).script?.zones.map(({ name }) => name) ?? null,
      view,
      scene: status === 'waiting' ? [] : scene().filter(Boolean),
      actions: seen.actions.map(choiceOf),
      anytime: seen.anytime.map(choiceOf),
      outcome: outcome && speak((narrator) => narrator.outcome(outcome, view), `Game over: ${outcome.result}.`),
      story: steps.map(({ game: rules, moment: { step, seat, action, events } }) => {
        const tell = speakerOf(rules, names);
        return {
          step,
          seat,
          action: action === null ? null : tell((narrator) => narrator.action(action)),
          events: events.map((event) => tell((narrator) => narrator.events([event])[0])).filter(Boolean),
        };
      }),
    };
  };
}

/** Puts names in the place of "seat 2" and "Seats 0, 1 and 3". */
function withNames(words: string, names: readonly string[]): string {
  return words.replace(/\b(?:[Ss]eat (\d+)|Seats (\d+(?:, \d+)* and \d+))\b/g, (_, one?: string, many?: string) =>
    (one ?? many!).replace(/\d+/g, (seat) => names[Number(seat)] ?? `seat ${seat}`),
  );
}
