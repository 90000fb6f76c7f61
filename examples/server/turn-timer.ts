import { choose } from 'rollstep/replay';
import { act, awaitActors, isTooLong, type Room, secretRng } from './room.js';
import type { Settings } from './settings.js';

/** So that a turn that never ends cannot hold the server up. */
const MAX_STEPS_AT_ONCE = 50;

/** When each awaited seat's time is up, in milliseconds since 1970. */
export function deadlines({ waiting }: Room, { turnSeconds }: Settings): { seat: number; at: number }[] {
  return Array.from(waiting, ([seat, since]) => ({ seat, at: since + turnSeconds * 1000 }));
}

/** Plays for each seat whose time is up, until it is no longer awaited: the others wait once a turn, not once an action. */
export function playForAbsent(room: Room, settings: Settings): void {
  const isLate = (seat: number): boolean =>
    deadlines(room, settings).some((deadline) => deadline.seat === seat && deadline.at <= Date.now());

  for (const seat of room.waiting.keys()) {
    if (!isLate(seat)) continue;
    // First, so that a policy that throws is tried once a turn and not at every sweep.
    awaitActors(room, seat);
    // The bot's dice are its own. Drawn from the match's Rng, its moves would hint at cards to come.
    const rng = secretRng();
    for (let steps = 0; steps < MAX_STEPS_AT_ONCE && room.waiting.has(seat) && !isTooLong(room); steps++) {
      const played = act(room, seat, choose(room.match, settings.policy, rng, { seat }));
      if (!played.ok) throw new Error(`The policy's action for seat ${seat} was refused: ${played.error.message}`);
    }
  }
}
