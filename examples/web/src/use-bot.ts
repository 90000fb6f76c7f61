import { useEffect, useState } from 'react';
import { derive, type Policy } from 'rollstep';
import { strategyPolicy } from 'rollstep/analysis';
import { choose } from 'rollstep/replay';
import strategyUrl from '../generated/liars-dice.json?url';
import liarsDice from './games/liars-dice.js';
import { dispatch } from './state/store.js';
import { type Table, VISITOR } from './state/table.js';

/** Long enough to see one's own move before the answer. */
const PAUSE_MS = 500;

/** `failed`: its strategy did not load. `unsolved`: the match is not one that the strategy is for. */
export type BotTrouble = 'failed' | 'unsolved';

let loading: Promise<Policy> | undefined;

async function load(): Promise<Policy> {
  try {
    return strategyPolicy(liarsDice.game, await (await fetch(strategyUrl)).json());
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** Plays the other seats whenever the latest step is on show. A change of `attempt` tries again after a trouble. */
export function useBot({ match, at }: Table, attempt: number): BotTrouble | undefined {
  const [trouble, setTrouble] = useState<BotTrouble>();

  useEffect(() => {
    if (match.game.seats === 1) return;
    const [seat = VISITOR] = at === match.length ? match.game.actors(match.state) : [];
    let isCurrent = true;

    function move(policy: Policy): void {
      if (!isCurrent || seat === VISITOR) return;
      let action: unknown;
      try {
        action = choose(match, policy, derive(match.rng, 'bot'));
      } catch {
        return setTrouble('unsolved');
      }
      dispatch({ type: 'act', seat, action });
    }

    (loading ??= load()).then(
      (policy) => setTimeout(move, PAUSE_MS, policy),
      () => isCurrent && setTrouble('failed'),
    );
    return () => {
      isCurrent = false;
      setTrouble(undefined);
    };
  }, [match, at, attempt]);

  return trouble;
}
