import { createRng } from 'rollstep';
import { createAdviser, restoreConfig, type StoredConfig } from 'rollstep/internal';
import { exhibitOf } from '../games.js';

export type Method = 'solve' | 'simulate';

interface Opening {
  readonly id: string;
  readonly stored: StoredConfig;
  readonly method: Method;
}

/** The game comes once, and then one state at a time. */
export type Request = Opening | { readonly state: unknown };

/** The chance to win after each action, by the action's name. The solver gives `null` where it does not converge. */
export type Chances = Readonly<Record<string, number>> | null;

function open({ id, stored, method }: Opening): (state: unknown) => Chances {
  const { game, text, policies, maxStates } = exhibitOf(id);
  const { solved, estimated } = createAdviser(restoreConfig(game, stored), {
    tolerance: 1e-9,
    maxStates,
    policies: Object.values(policies),
    games: 400,
    rng: createRng('odds'),
  });
  return (state) => {
    const ratings = method === 'solve' ? solved(state) : estimated(state);
    return ratings
      ? Object.fromEntries(ratings.actions.map(({ action, score }) => [text.action!(action), score]))
      : null;
  };
}

let chancesOf: (state: unknown) => Chances;

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if ('id' in data) chancesOf = open(data);
  else postMessage(chancesOf(data.state));
});
