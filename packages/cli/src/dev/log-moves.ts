// Reads a log as the moves of a branch. A log that today's rules play differently still opens, with all of its steps.
import type { Game, Rng } from 'rollstep';
import { type Entry, entryFault, jsonOrText, storeConfig } from 'rollstep/internal';
import { replay } from 'rollstep/replay';
import type { Move, Start } from './frames.js';

export function movesOfLog(game: Game, text: string): { start: Start; moves: Move[] } {
  const replayed = replay(game, text, { anyVersion: true });
  if (!replayed.ok && replayed.error.code !== 'diverged') throw new Error(replayed.error.message);
  const lines = text
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '')
    .map((line) => Object(jsonOrText(line.trim())) as Record<string, unknown>);
  const { format, rng, config, settings, from } = lines[0]!;
  const moves = lines.map((line, step): Move => {
    // The replay has not looked at the lines after a divergence.
    const fault = step > 0 && entryFault(line, format === 1 ? ['action'] : ['seat', 'action']);
    if (fault) throw new Error(`Step ${step} of the log is damaged: ${fault}.`);
    const seat = typeof line.seat === 'number' ? line.seat : null;
    return { seat, action: line.action ?? null, forced: [], entry: line as Entry };
  });
  const stored = replayed.match ? storeConfig(replayed.match.game) : { config, settings };
  return { start: { rng: rng as Rng, stored, from }, moves };
}
