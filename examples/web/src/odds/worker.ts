import { createRng } from 'rollstep';
import { createAdviser, restoreConfig, type StoredConfig } from 'rollstep/internal';
import { exhibitOf } from '../games/index.js';

export type Method = 'solve' | 'simulate';

interface Opening {
  readonly id: string;
  readonly stored: StoredConfig;
  readonly method: Method;
}

/** The game comes once, and then one state at a time. */
export type Request = Opening | { readonly state: unknown };

/** The chance to win after each action, by the action's name. */
export type Chances = Readonly<Record<string, number>>;

/** `too-large`: the solver's bounds stay apart, or more than one simulated game in a hundred is cut off. */
export type Reply = Chances | 'too-large';

function open({ id, stored, method }: Opening): (state: unknown) => Reply {
  const { game, text, odds } = exhibitOf(id);
  const { solved, estimated } = createAdviser(restoreConfig(game, stored), {
    tolerance: 1e-9,
    maxStates: odds!.maxStates,
    policies: [odds!.policy],
    games: 400,
    rng: createRng('odds'),
  });
  return (state) => {
    const ratings = method === 'solve' ? solved(state) : estimated(state);
    if (!ratings || (ratings.cutOff ?? 0) > 0.01) return 'too-large';
    return Object.fromEntries(ratings.actions.map(({ action, score }) => [text.action!(action), score]));
  };
}

let replyTo: (state: unknown) => Reply;

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if ('id' in data) replyTo = open(data);
  else postMessage(replyTo(data.state));
});
