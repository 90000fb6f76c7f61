// Decides what the people who share one screen are shown, so that in a game with hidden information nobody sees another
// seat's secrets.
import { isDeepStrictEqual } from 'node:util';
import type { Narrator } from 'rollstep/internal';
import { type Match, viewTimeline } from 'rollstep/replay';
import type { Screen } from './screens.js';

/** The people at one screen. Each of them is shown only what their seat may know. */
interface Audience {
  /** The seat whose view everyone may see: that of the only human player, or otherwise null, for a spectator's view. */
  readonly viewer: number | null;
  /** Narrates the match's latest step. With `announce`, the step's action is shown too, unless it is hidden. */
  readonly report: (match: Match, announce: boolean) => void;
  /**
   * Asks for the keyboard to be passed to a seat, if several people share the screen in a game with hidden information.
   */
  readonly handTo: (seat: number) => Promise<void>;
  /** Passes the keyboard to a seat, and shows the private lines that the seat has not yet read. */
  readonly brief: (seat: number) => Promise<void>;
}

export function createAudience(
  hidden: boolean,
  people: readonly number[],
  narrator: Narrator,
  screen: Screen,
): Audience {
  // People who share a screen are shown only a spectator's view. Each seat's private lines wait until that seat has the
  // keyboard.
  const viewer = people.length === 1 ? people[0]! : null;
  const shared = hidden && people.length > 1;
  const unread = new Map<number, string[]>(shared ? people.map((seat) => [seat, []]) : []);
  let keyboardSeat: number | undefined;
  /**
   * The lines for the current seat since its last prompt. They are shown again if the screen is cleared before that
   * seat's next prompt.
   */
  let linesSincePrompt: string[] = [];
  let briefed: number | undefined;

  const choice = ({ seat, action }: { seat: number | null; action: unknown }): string[] =>
    seat === null || (hidden && action === null) ? [] : [`Seat ${seat} chooses: ${narrator.action(action)}`];

  function report(match: Match, announce: boolean): void {
    const seenBy = (seat: number | null) => viewTimeline(match, seat, match.length)[0]!;
    const open = seenBy(viewer);
    screen.tell([
      ...(announce ? choice(open) : []),
      ...narrator.events(open.events),
      ...(match.length > 0 ? narrator.status(open.view) : []),
    ]);
    for (const [seat, lines] of unread) {
      const own = seenBy(seat);
      const watching = seat === briefed;
      const told = watching && announce && isDeepStrictEqual(own.action, open.action);
      const missed = own.events.filter(
        (event) => !watching || !open.events.some((other) => isDeepStrictEqual(other, event)),
      );
      const chosen = own.seat === seat ? [] : choice(own);
      lines.push(...(told ? [] : chosen), ...narrator.events(missed));
      if (watching) linesSincePrompt.push(...chosen, ...narrator.events(own.events));
    }
  }

  async function handTo(seat: number): Promise<void> {
    if (!shared || seat === keyboardSeat) return;
    if (screen.wipes && briefed !== undefined) unread.set(briefed, linesSincePrompt);
    await screen.handOver(seat);
    [keyboardSeat, briefed] = [seat, undefined];
  }

  async function brief(seat: number): Promise<void> {
    await handTo(seat);
    [briefed, linesSincePrompt] = [seat, []];
    screen.tell(unread.get(seat)?.splice(0) ?? []);
  }

  return { viewer, report, handTo, brief };
}
