// The main loop of `rollstep play`. It asks each person or bot for an action in turn, plays the action and narrates the
// step.
import { derive, type Policy, RollstepError } from 'rollstep';
import { automaticAction, createMenu, createNarrator, type Narrator, namesSeats } from 'rollstep/internal';
import { choose, type Match, play, stateAt, timeline } from 'rollstep/replay';
import { codeOf } from '../failure.js';
import type { GameModule } from '../input/game-module.js';
import { drained } from '../output/terminal.js';
import { createAudience } from './audience.js';
import { createHints } from './hints.js';
import type { EndOfInput, Screen } from './screens.js';

interface Session {
  readonly module: GameModule;
  readonly match: Match;
  readonly bots: ReadonlyMap<number, Policy>;
  /** Called with the match after each step, before the step is shown. */
  readonly record: (match: Match) => Promise<void>;
  readonly screen: Screen;
}

type Ending = 'over' | 'quit' | 'no-output' | EndOfInput['ending'];

/** Plays a match at the keyboard until it ends or the player stops. */
export async function runSession({ module, match: start, bots, record, screen }: Session): Promise<Ending> {
  const { game } = start;
  const { text } = module;
  const narrator = createNarrator(game, text);
  const people = [...Array(game.seats).keys()].filter((seat) => !bots.has(seat));
  const audience = createAudience(game.hidden, people, narrator, screen);
  const ask = createAsker({ ...module, game }, people, narrator, screen);
  let match = start;
  let typedAhead = { seat: -1, actions: [] as unknown[] };

  /** Plays an action, or returns the reason why it was refused. */
  async function attempt(action: unknown, seat: number, announce = false): Promise<string | undefined> {
    const played = play(match, action, { seat });
    if (!played.ok) return played.error.message;
    match = played.match;
    await record(match);
    audience.report(match, announce);
    return undefined;
  }

  async function playBot(bot: Policy, seat: number): Promise<void> {
    const refusal = await attempt(botAction(match, bot, seat), seat, true);
    if (refusal)
      throw new RollstepError('illegal-action', `The bot in seat ${seat}, at step ${match.length + 1}: ${refusal}`);
  }

  async function playAutomatic(action: unknown, seat: number): Promise<void> {
    // The keyboard is passed even for an automatic action, because skipping a seat that was asked for a reaction would
    // reveal that it has none.
    if (namesSeats(game)) await audience.handTo(seat);
    const refusal = await attempt(action, seat);
    if (refusal) throw new RollstepError('broken-rule', `The only listed action is refused: ${refusal}`);
  }

  /** Plays one action of the seat whose turn it is, or of a person to whom it passes the keyboard. */
  async function playPerson(actor: number): Promise<Ending | undefined> {
    for (let seat = actor; typedAhead.actions.length === 0; ) {
      await audience.brief(seat);
      const answer = await ask(match, seat);
      if ('ending' in answer) return answer.ending;
      if ('seat' in answer) seat = answer.seat;
      else typedAhead = { seat, actions: [...answer.actions] };
    }
    const refusal = await attempt(typedAhead.actions.shift(), typedAhead.seat);
    if (refusal === undefined) return undefined;
    screen.tell([refusal]);
    typedAhead.actions = [];
    return undefined;
  }

  audience.report(match, false);
  for (let outcome = game.outcome(match.state); ; outcome = game.outcome(match.state)) {
    const hasReader = await drained();
    if (outcome) {
      const view = game.view(match.state, audience.viewer);
      screen.tell([narrator.outcome(outcome, view)]);
      screen.finish(narrator.scene(view));
      return 'over';
    }
    if (!hasReader) return 'no-output';
    const seat = nextSeat(match);
    const bot = bots.get(seat);
    if (seat !== typedAhead.seat) typedAhead.actions = [];
    // Looking for an automatic action lists all the legal actions, a cost that is avoided for a bot where possible.
    if (bot && (namesSeats(game) || !text.automatic)) {
      await playBot(bot, seat);
      continue;
    }
    if (game.actionsOf(match.state, seat).length === 0)
      throw new RollstepError('broken-rule', `After step ${match.length}, ${game.id} has no outcome and no action.`);
    const automatic = automaticAction(game, text, match.state, seat);
    if (automatic !== undefined) await playAutomatic(automatic, seat);
    else if (bot) await playBot(bot, seat);
    else {
      const ending = await playPerson(seat);
      if (ending) return ending;
    }
  }
}

/** A person's answer to a prompt: actions to play in order, a seat to pass the keyboard to, or a reason to stop. */
type Answer =
  | { readonly actions: readonly unknown[] }
  | { readonly seat: number }
  | { readonly ending: 'quit' | EndOfInput['ending'] };

/** Returns a function that shows a seat its choices, and prompts until it gets a valid answer. */
function createAsker(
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

    // After a hint or an invalid line, the scene is repeated only on a screen that redraws in place.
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

/**
 * Returns a bot's action, even an illegal one. The bot's dice are derived afresh for each step, so a resumed game goes
 * on as it would have without the break.
 */
function botAction(match: Match, bot: Policy, seat: number): unknown {
  const chosen: unknown[] = [];
  const recordingPolicy: Policy = (view, context) => (chosen[0] = bot(view, context));
  try {
    return choose(match, recordingPolicy, derive(match.rng, 'bot'), { seat });
  } catch (thrown) {
    // The error for an illegal choice shows the whole state, which the people at the screen may not see.
    if (chosen.length > 0 && codeOf(thrown) === 'illegal-action') return chosen[0];
    throw thrown;
  }
}

/**
 * Chooses which of the seats that may act is asked next. Seats that were kept waiting by the last step come first, in
 * order round the table, and otherwise the lowest seat does. No seat waits for ever, and a resumed game keeps its
 * order.
 */
function nextSeat(match: Match): number {
  const { game, length } = match;
  const actors = game.actors(match.state);
  if (actors.length === 1 || length === 0) return actors[0]!;
  const last = timeline(match, length).next().value!.seat!;
  const waiting = game.actors(stateAt(match, length - 1)).filter((seat) => seat !== last && actors.includes(seat));
  return waiting.find((seat) => seat > last) ?? waiting[0] ?? actors[0]!;
}
