import { type Policy, RollstepError } from 'rollstep';
import { automaticAction, namesSeats } from 'rollstep/internal';
import { type Match, play } from 'rollstep/replay';
import type { GameModule } from '../input/game-module.js';
import { createNarrator } from '../output/narrator.js';
import { drained } from '../output/stdout.js';
import { createAsker } from './ask.js';
import { createAudience } from './audience.js';
import { botAction } from './bot.js';
import type { Screen, Silence } from './screen.js';
import { nextSeat } from './turn-order.js';

export interface Session {
  readonly module: GameModule;
  readonly match: Match;
  readonly bots: ReadonlyMap<number, Policy>;
  /** Given the match after each step, before the step is shown. */
  readonly record: (match: Match) => Promise<void>;
  readonly screen: Screen;
}

type Ending = 'over' | 'quit' | 'no-output' | Silence['ending'];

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

  /** Plays an action, or says why not. */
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
    // To pass over a seat that was asked for a reaction would tell the others that it holds none.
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
    const watched = await drained();
    if (outcome) {
      const view = game.view(match.state, audience.viewer);
      screen.tell([narrator.outcome(outcome, view)]);
      screen.finish(narrator.scene(view));
      return 'over';
    }
    if (!watched) return 'no-output';
    const seat = nextSeat(match);
    const bot = bots.get(seat);
    if (seat !== typedAhead.seat) typedAhead.actions = [];
    // Finding an automatic action lists them all, which a bot may never need.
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
