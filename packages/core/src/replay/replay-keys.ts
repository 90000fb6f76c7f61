import type { Game, GameTypes } from '../engine/game.js';
import type { Text } from '../engine/text.js';
import { equal } from '../json/compare.js';
import { readSeed } from '../random/read-seed.js';
import { createRng, type Rng } from '../random/rng.js';
import { playAutomatic } from './automatic.js';
import { LOG_LIMITS, linesOf } from './json-lines.js';
import { type Failure, lineFailure } from './log-error.js';
import { play, startMatch } from './match.js';
import type { Replayed } from './replay.js';

/** The refusal of a list that comes with no dice. */
export const NO_SEED: Failure = lineFailure(
  'invalid-log',
  1,
  'a bare list of actions does not hold its dice. Give the seed that it was played with',
);

/** Plays typed input as an adapter does: a mistake plays nothing, a refusal ends its line, and so on. */
export function replayKeys<T extends GameTypes>(
  game: Game<T>,
  typed: string,
  text: Text<T>,
  given: Rng | undefined,
): Replayed<T> & { readonly warnings: readonly string[] } {
  const lines = [...linesOf(typed)];
  const warnings: string[] = [];
  let rng = given;

  // Each key may be a step.
  const long = lines.find((line) => line.text.length > LOG_LIMITS.steps);
  if (long) {
    const problem = `it has ${long.text.length} characters, and the limit for a typed line is ${LOG_LIMITS.steps}`;
    return { ...lineFailure('too-large', long.number, problem), warnings };
  }

  // With no Rng given, the lines before the seed are the ones that the adapter asked again for.
  const seedAt = text.seed
    ? (given ? lines.slice(0, 1) : lines).findIndex((line) => typeof readSeed(line.text) === 'bigint')
    : -1;
  if (seedAt !== -1) {
    const seed = readSeed(lines[seedAt]!.text);
    if (given && !equal(given, createRng(seed, given))) {
      return {
        ...lineFailure('other-rng', 1, 'the input opens with a seed of its own, which is not the one given'),
        warnings,
      };
    }
    rng = createRng(seed, text.seed);
    for (const line of lines.slice(0, seedAt)) warnings.push(`line ${line.number}: not a seed`);
  }
  if (!rng) return { ...NO_SEED, warnings };

  let match = playAutomatic(startMatch(game, rng), text);
  let quit = false;
  for (const line of lines.slice(seedAt + 1)) {
    if (quit || game.outcome(match.state)) {
      if (line.text.trim() === '') continue;
      warnings.push(`line ${line.number}: play had ended, so the input from here on was not played`);
      break;
    }
    const reading = text.read!(line.text);
    quit = reading.kind === 'quit';
    if (reading.kind === 'mistake') warnings.push(`line ${line.number}: ${reading.message}`);
    for (const action of reading.kind === 'play' ? reading.actions : []) {
      const played = play(match, action);
      if (!played.ok) {
        warnings.push(`line ${line.number}: ${played.error.message}`);
        break;
      }
      match = playAutomatic(played.match, text);
      if (match.length > LOG_LIMITS.steps) {
        return { ...lineFailure('too-large', line.number, `the limit is ${LOG_LIMITS.steps} steps`), match, warnings };
      }
    }
  }
  return { ok: true, match, warnings };
}
