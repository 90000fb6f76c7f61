// Decides what a request does to a match. Each function reads a ledger and proposes an entry, or throws a `HostError`.
// Nothing here knows a socket, a clock or a database: the time is an argument, and a room stores what is proposed.
import type { Game } from 'rollstep';
import { equal, latestChange, playOnCopy, rulesOf } from 'rollstep/internal';
import { loadMatch, type Match, saveMatch, undo, writeLog } from 'rollstep/replay';
import type { Entry, Ledger, Turnover } from './ledger.js';
import { type Deadline, HostError } from './protocol.js';
import { actionsOf, actorsOf, anytimeOf } from './turns.js';

/** An entry that is not stored yet, with the match that it leads to if it changes the match. */
export interface Proposal {
  readonly entry: Entry;
  readonly result?: Match;
}

/** Gives the time at which a seat that is asked now must have acted, or `undefined` if it has no limit. */
export type Timekeeper = (match: Match, seat: number) => number | undefined;

/** One seat's action. */
export interface Move {
  readonly seat: number;
  readonly action: unknown;
  /** The latest revision that the seat had seen. Without it, the action is never stale. */
  readonly revision?: number;
  /** The id under which a client may send it again. */
  readonly id?: string;
  /** Whether a bot chose it for a seat whose time is up. */
  readonly isLate?: boolean;
}

/** A match stops at this many steps, so that one which never ends cannot fill the store. */
export const MAX_STEPS = 10_000;

/** Proposes the first entry of a match. */
export function create(match: Match, options: { bots: readonly number[]; listed: boolean; early?: boolean }): Proposal {
  const { id, version, seats } = match.game;
  const stray = options.bots.find((seat) => seat >= seats);
  if (stray !== undefined)
    throw new HostError('no-seat', `A bot cannot take seat ${stray}: the seats are 0 to ${seats - 1}.`);
  return {
    entry: { type: 'created', game: id, version, header: writeLog(match, { compact: true }), ...options },
    result: match,
  };
}

/** Proposes a player for a seat, by default the first free one. */
export function join(
  ledger: Ledger,
  name: string | undefined,
  tokenHash: string,
  wanted: number | undefined,
  time: Timekeeper,
): Proposal {
  const free = freeSeats(ledger);
  const seat = wanted ?? free[0];
  if (seat === undefined) throw new HostError('no-seat', 'Every seat is taken.');
  if (!free.includes(seat))
    throw new HostError('no-seat', `Seat ${seat} is not free. The free seats are ${JSON.stringify(free)}.`);
  return seated(ledger, { type: 'joined', seat, name: name ?? `Seat ${seat}`, tokenHash }, time);
}

/** Proposes bots for all the free seats, if there are any. */
export function addBots(ledger: Ledger, time: Timekeeper): Proposal | undefined {
  return ledger.isFull ? undefined : seated(ledger, { type: 'bots', seats: freeSeats(ledger) }, time);
}

/** Proposes that a player gives up a seat. */
export function leave(ledger: Ledger, seat: number): Proposal {
  return {
    entry: {
      type: 'left',
      seat,
      ...turnover(
        [],
        ledger.deadlines.filter((deadline) => deadline.seat !== seat),
      ),
    },
  };
}

function freeSeats({ seats }: Ledger): number[] {
  return [...seats.keys()].filter((seat) => !seats[seat]!.bot && seats[seat]!.tokenHash === null);
}

/** Starts the clocks if this entry fills the last seat. */
function seated(ledger: Ledger, entry: Entry, time: Timekeeper): Proposal {
  const after = ledger.preview(entry, undefined);
  const deadlines = after.isFull ? deadlinesOf(after, ledger.match, [], () => false, time) : [];
  return { entry: { ...entry, ...turnover([], deadlines) } };
}

/** Proposes a step. `mayBeEarly` lets it be played before the seats are full, in a match that was created for that. */
export function move(
  ledger: Ledger,
  { seat, action, revision, id, isLate }: Move,
  time: Timekeeper,
  mayBeEarly = false,
): Proposal {
  const { match, isFull } = ledger;
  if (!isFull && !(mayBeEarly && ledger.early))
    throw new HostError('not-started', 'The match starts when its seats are full.');
  const isAnytime = anytimeOf(match, seat).some((other) => equal(other, action));
  if (revision !== undefined && revision < (ledger.freshFrom[seat] ?? 0) && !isAnytime)
    throw new HostError('stale', 'The match moved on before this action arrived. Look again, and then choose.');
  if (ledger.step >= MAX_STEPS) throw new HostError('too-long', `A match may have ${MAX_STEPS} steps.`);
  const played = playOnCopy(match, action, seat);
  if (!played.ok) throw new HostError(played.error.code, played.error.message);

  const result = played.match;
  const { stale, isAskedAnew } = compareTurns(match, result, seat);
  // An `anytime` action, such as an offer of a draw, buys no time. Nor does a bot's move for a late seat where others are
  // waiting, so that they wait once for a whole turn and not once for each action in it.
  const staysLate = isLate && (match.game.seats > 1 || ledger.early);
  const restarts = (actor: number): boolean =>
    actor === seat ? !staysLate && (!isAnytime || isAskedAnew(actor)) : isAskedAnew(actor);
  const deadlines = isFull ? deadlinesOf(ledger, result, ledger.deadlines, restarts, time) : [];
  return {
    entry: {
      type: 'played',
      seat,
      action,
      change: latestChange(result),
      ...(id !== undefined && { id }),
      ...turnover(stale, deadlines),
    },
    result,
  };
}

/** Proposes that a seat takes back its latest step. */
export function takeBack(ledger: Ledger, seat: number, revision: number, id: string): Proposal {
  if (ledger.status === 'over') throw new HostError('game-over', "The game is over, and nobody may undo a game's end.");
  if (revision < ledger.steppedAt) throw new HostError('stale', 'The match moved on before this undo arrived.');
  const undone = undo(ledger.match, { seat });
  if (!undone.ok) {
    const { code, message } = undone.error;
    throw new HostError(
      code,
      code === 'would-preview' ? 'That step drew dice or showed something hidden, so it cannot be undone.' : message,
    );
  }
  const deadlines = (ledger.earlierDeadlines.get(ledger.step) ?? []).filter(
    (deadline) => !ledger.seats[deadline.seat]!.bot,
  );
  return {
    entry: { type: 'undone', seat, id, ...turnover([...ledger.seats.keys()], deadlines) },
    result: undone.match,
  };
}

/** Proposes moving an unfinished match to newer rules. Returns the reason instead if its migration fails. */
export function migrate(ledger: Ledger, newest: Game, time: Timekeeper): Proposal | string {
  const { match } = ledger;
  const loaded = loadMatch(newest, saveMatch(match));
  if (!loaded.ok) return loaded.error.message;
  const result = loaded.match;
  if (result.game.seats !== match.game.seats) return 'It would change the number of seats.';
  const stale = [...ledger.seats.keys()].filter((seat) => !equal(actionsOf(match, seat), actionsOf(result, seat)));
  const deadlines = ledger.isFull ? deadlinesOf(ledger, result, ledger.deadlines, () => false, time) : [];
  const header = writeLog(result, { compact: true });
  return { entry: { type: 'migrated', version: newest.version, header, ...turnover(stale, deadlines) }, result };
}

/**
 * Works out whose choices a step has overtaken. In a script, those are the seats whose question has closed or is new. In
 * any other game they are the seat that acted, each seat whose legal actions changed, and everyone if a new seat may act.
 */
function compareTurns(
  before: Match,
  after: Match,
  mover: number,
): { stale: number[]; isAskedAnew: (seat: number) => boolean } {
  const { game } = after;
  const [were, are] = [actorsOf(before), actorsOf(after)];
  const everyone = [...Array(game.seats).keys()];
  const { script } = rulesOf(game);
  if (script) {
    const kept =
      are.length > 0 ? script.questions(after.state).flatMap(({ seat, isNew }) => (isNew ? [] : [seat])) : [];
    const stale = everyone.filter((seat) => (were.includes(seat) || are.includes(seat)) && !kept.includes(seat));
    return { stale, isAskedAnew: (seat) => !kept.includes(seat) };
  }
  const isAskedAnew = (seat: number): boolean => !were.includes(seat);
  const hasChanged = (seat: number): boolean =>
    seat === mover || (were.includes(seat) && !equal(actionsOf(before, seat), actionsOf(after, seat)));
  return { stale: are.some(isAskedAnew) ? everyone : everyone.filter(hasChanged), isAskedAnew };
}

/** Gives each player who may act a deadline: the one that it had, unless it had none or its clock `restarts`. */
function deadlinesOf(
  { seats }: Pick<Ledger, 'seats'>,
  match: Match,
  running: readonly Deadline[],
  restarts: (seat: number) => boolean,
  time: Timekeeper,
): Deadline[] {
  return actorsOf(match).flatMap((seat) => {
    const at = seats[seat]!.bot
      ? undefined
      : ((restarts(seat) ? undefined : running.find((deadline) => deadline.seat === seat)?.at) ?? time(match, seat));
    return at === undefined ? [] : [{ seat, at }];
  });
}

/** Leaves empty lists out of an entry, to keep the rows small. */
export function turnover(stale: readonly number[], deadlines: readonly Deadline[]): Turnover {
  return { ...(stale.length > 0 && { stale }), ...(deadlines.length > 0 && { deadlines }) };
}
