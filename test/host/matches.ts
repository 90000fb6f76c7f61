// Seeded matches. A host deals its own seeds, so a test hands it one of these as files to import.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRng, type Game, roll } from 'rollstep';
import { type Match, play, startMatch, writeLog } from 'rollstep/replay';
import { tokenOf } from './client.js';

/** Puts a match on file with every seat taken, and gives its id. */
export function store(folder: string, match: Match): string {
  const id = randomUUID();
  const hashes = Array.from({ length: match.game.seats }, (_, seat) =>
    createHash('sha256').update(tokenOf(seat)).digest('hex'),
  );
  mkdirSync(join(folder, id));
  writeFileSync(join(folder, id, `v${match.game.version}-from-0.jsonl`), writeLog(match, { compact: true }));
  writeFileSync(join(folder, id, 'seats.json'), JSON.stringify(hashes));
  return id;
}

/** One of the items, fixed by the seed. */
export function pick<Item>(items: readonly Item[], seed: number | string): Item {
  return roll(createRng(seed), (dice) => items[dice.int(0, items.length - 1)])[0];
}

/** A move by any one of the actors. */
export function nextMove({ game, state, length }: Match, seed: number | string): { seat: number; action: unknown } {
  const seat = pick(game.actors(state), `seat ${seed} ${length}`);
  return { seat, action: pick(game.actionsOf(state, seat), `action ${seed} ${length}`) };
}

/** A match played until `isDone`, or to its end. */
export function playUntil(game: Game, seed: number, isDone: (match: Match) => boolean): Match {
  let match = startMatch(game, createRng(seed));
  while (!isDone(match) && !game.outcome(match.state)) {
    const { seat, action } = nextMove(match, seed);
    match = play(match, action, { seat }).match;
  }
  return match;
}

/** A deck-builder for three, some way in, in which two rivals may act at once. */
export function inSquall(rules: Game): Match {
  const game = rules.configure({ seats: 3, cards: { squall: { dealt: 3 } } });
  return playUntil(game, 1, ({ state, length }) => length > 5 && game.actors(state).length === 2);
}
