import { isDeepStrictEqual } from 'node:util';
import { derive, type Policy, RollstepError, roll } from 'rollstep';
import { automaticAction, createMenu } from 'rollstep/internal';
import { type Match, play } from 'rollstep/replay';
import type { GameModule } from '../input/game-module.js';
import { createNarrator } from '../output/narrator.js';
import { drained } from '../output/stdout.js';
import { createHints } from './hint.js';
import type { LogFile } from './log-file.js';
import type { Screen, Silence } from './screen.js';

export interface Session {
  readonly module: GameModule;
  readonly match: Match;
  readonly bots: ReadonlyMap<number, Policy>;
  readonly log: LogFile | undefined;
  readonly screen: Screen;
}

type Ending = 'over' | 'quit' | 'no-output' | Silence['ending'];

/** Plays a match at the keyboard until it ends or the player stops. */
export async function runSession({ module, match: start, bots, log, screen }: Session): Promise<Ending> {
  const { game } = start;
  const { text } = module;
  const narrator = createNarrator(game, text);
  const hint = createHints(game, module, narrator.action);
  const people = [...Array(game.seats).keys()].filter((seat) => !bots.has(seat));
  // People who share a screen are told what a spectator may know. The rest waits until each is alone with it.
  const audience = people.length === 1 ? people[0]! : null;
  const shared = game.hidden && people.length > 1;
  const unread = new Map(people.map((seat) => [seat, [] as unknown[]]));
  let match = start;
  let seated: number | undefined;
  let typedAhead: unknown[] = [];

  function report(): void {
    const open = game.viewEvents(match.events, audience);
    screen.tell([
      ...narrator.events(open),
      ...(match.length > 0 ? narrator.status(game.view(match.state, audience)) : []),
    ]);
    for (const [seat, events] of shared ? unread : []) {
      const own = game.viewEvents(match.events, seat);
      events.push(
        ...(seat === seated ? own.filter((event) => !open.some((other) => isDeepStrictEqual(other, event))) : own),
      );
    }
  }

  /** Plays an action, or says why not. */
  function attempt(action: unknown): string | undefined {
    const played = play(match, action);
    if (!played.ok) return played.error.message;
    match = played.match;
    log?.(match);
    report();
    return undefined;
  }

  function playBot(bot: Policy, seat: number, actions: readonly unknown[]): void {
    // A stream of its own for each step, so that a resumed game goes on as it would have.
    const own = derive(derive(match.rng, 'bot'), match.length);
    const [action] = roll(own, (dice) =>
      bot(game.view(match.state, seat), { actions, dice, config: game.config, seat }),
    );
    if (!game.hidden) screen.tell([`Seat ${seat} chooses: ${narrator.action(action)}`]);
    const refusal = attempt(action);
    if (refusal)
      throw new RollstepError('illegal-action', `The bot in seat ${seat}, at step ${match.length + 1}: ${refusal}`);
  }

  /** Asks until a line means actions. The scene is shown again only where the screen redraws it anyway. */
  async function ask(seat: number, actions: readonly unknown[]): Promise<Ending | undefined> {
    if (shared && seat !== seated) await screen.handOver(seat);
    seated = seat;
    screen.tell(narrator.events(unread.get(seat)!.splice(0)));
    const menu = text.read ? undefined : createMenu(actions, narrator.action);
    const scene = [...narrator.scene(game.view(match.state, seat)), ...(menu?.lines ?? [])];

    for (let again = false; ; again = true) {
      const line = await screen.ask(again && !text.keys ? [] : scene, menu?.prompt ?? text.prompt ?? 'Your move:');
      if (typeof line !== 'string') return line.ending;
      const reading =
        line.trim() === '?' ? ({ kind: 'mistake', message: hint(match.state) } as const) : (menu ?? text).read!(line);
      if (reading.kind === 'quit') return 'quit';
      if (reading.kind === 'play') return void (typedAhead = [...reading.actions]);
      screen.tell([reading.message]);
    }
  }

  report();
  for (let outcome = game.outcome(match.state); ; outcome = game.outcome(match.state)) {
    const watched = await drained();
    if (outcome) {
      const view = game.view(match.state, audience);
      screen.tell([narrator.outcome(outcome, view)]);
      screen.finish(narrator.scene(view));
      return 'over';
    }
    if (!watched) return 'no-output';
    const seat = game.actor(match.state);
    const actions = game.actions(match.state);
    if (actions.length === 0)
      throw new RollstepError('broken-rule', `After step ${match.length}, ${game.id} has no outcome and no action.`);
    const bot = bots.get(seat);
    const forced = automaticAction(game, text, match.state) !== undefined;
    if (seat !== seated) typedAhead = [];

    if (bot && !forced) {
      playBot(bot, seat, actions);
    } else if (forced || typedAhead.length > 0) {
      const refusal = attempt(forced ? actions[0] : typedAhead.shift());
      if (refusal && forced) throw new RollstepError('broken-rule', `The only listed action is refused: ${refusal}`);
      if (refusal === undefined) continue;
      screen.tell([refusal]);
      typedAhead = [];
    } else {
      const ending = await ask(seat, actions);
      if (ending) return ending;
    }
  }
}
