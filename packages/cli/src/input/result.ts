import { createRng, type Game } from 'rollstep';
import { randomPolicy, simulate } from 'rollstep/analysis';
import { isNearMiss } from 'rollstep/internal';
import { UsageError } from '../failure.js';
import { note } from '../output/terminal.js';

/** Refuses a `--result` that no game ended in, if it is a near miss of a real one. Any other may just be out of reach. */
export function checkResult(game: Game, result: string, seen: readonly string[], flag = '--result'): void {
  if (seen.includes(result)) return;
  const known = [...seen, ...resultsOfRandomPlay(game)];
  // "seat-1-won" is no slip for "seat-0-won".
  const shape = (name: string): string => name.replace(/\d+/g, '0');
  const isReal = known.some((name) => shape(name) === shape(result));
  const meant = isReal ? undefined : known.find((name) => isNearMiss(result, name));
  const unseen = `No game ended in "${result}". The results were: ${seen.join(', ') || 'none'}.`;
  if (meant !== undefined) throw new UsageError(`${flag}: ${unseen} Did you mean ${meant}?`);
  note(unseen);
}

/** A game does not list its results, and a policy may never reach some of them. */
function resultsOfRandomPlay(game: Game): string[] {
  try {
    return Object.keys(simulate(game, { policy: randomPolicy, rng: createRng(1), games: 200, maxSteps: 1000 }).results);
  } catch {
    // A fault on a path that the user's policy never takes is for `check` to find.
    return [];
  }
}
