import { isDeepStrictEqual } from 'node:util';
import { type Match, viewTimeline } from 'rollstep/replay';
import type { Narrator } from '../output/narrator.js';
import type { Screen } from './screens.js';

/** The people at one screen. It tells each of them what their seat may know, and no more. */
export interface Audience {
  /** Whose view is shown to all: that of the only person, or a spectator's. */
  readonly viewer: number | null;
  /** Tells the match's latest step. With `announce`, all are told its action, as far as they may see it. */
  readonly report: (match: Match, announce: boolean) => void;
  /** Gives a seat the keyboard, where it matters who has it. */
  readonly handTo: (seat: number) => Promise<void>;
  /** Gives a seat the keyboard, and tells it what it has missed. */
  readonly brief: (seat: number) => Promise<void>;
}

export function createAudience(
  hidden: boolean,
  people: readonly number[],
  narrator: Narrator,
  screen: Screen,
): Audience {
  // People who share a screen are told what a spectator may know. The rest waits until each is alone with it.
  const viewer = people.length === 1 ? people[0]! : null;
  const shared = hidden && people.length > 1;
  const unread = new Map<number, string[]>(shared ? people.map((seat) => [seat, []]) : []);
  let holder: number | undefined;
  /** All that the briefed seat has yet to read, should the screen be wiped before it is asked again. */
  let sinceAsked: string[] = [];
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
      if (watching) sinceAsked.push(...chosen, ...narrator.events(own.events));
    }
  }

  async function handTo(seat: number): Promise<void> {
    if (!shared || seat === holder) return;
    if (screen.wipes && briefed !== undefined) unread.set(briefed, sinceAsked);
    await screen.handOver(seat);
    [holder, briefed] = [seat, undefined];
  }

  async function brief(seat: number): Promise<void> {
    await handTo(seat);
    [briefed, sinceAsked] = [seat, []];
    screen.tell(unread.get(seat)?.splice(0) ?? []);
  }

  return { viewer, report, handTo, brief };
}
