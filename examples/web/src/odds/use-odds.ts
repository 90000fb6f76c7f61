import { useEffect, useRef, useState } from 'react';
import type { Game } from 'rollstep';
import { createOracle, type Oracle } from './oracle.js';
import type { Chances } from './worker.js';

export interface Odds {
  readonly exact: boolean;
  readonly chances: NonNullable<Chances>;
}

type Answer = { readonly state: unknown; readonly chances: Chances } | undefined;

/** A state's odds, from two workers: one simulates, and is quick; the other solves, and overrules it if it can. */
export function useOdds(game: Game, state: unknown): Odds | undefined {
  const oracles = useRef<Oracle[]>([]);
  const [solved, setSolved] = useState<Answer>();
  const [simulated, setSimulated] = useState<Answer>();

  useEffect(() => {
    const started = [
      createOracle(game, 'simulate', (about, chances) => setSimulated({ state: about, chances })),
      createOracle(game, 'solve', (about, chances) => setSolved({ state: about, chances })),
    ];
    oracles.current = started;
    return () => started.forEach((oracle) => oracle.close());
  }, [game]);

  // An earlier step's state is a new object each time that it is computed, so states are compared as text.
  const text = JSON.stringify(state);
  useEffect(() => {
    const asked: unknown = JSON.parse(text);
    if (!game.outcome(asked)) for (const oracle of oracles.current) oracle.ask(asked);
    return () => [setSolved, setSimulated].forEach((forget) => forget(undefined));
  }, [game, text]);

  const isCurrent = (answer: Answer): answer is NonNullable<Answer> => JSON.stringify(answer?.state) === text;
  if (isCurrent(solved) && solved.chances) return { exact: true, chances: solved.chances };
  return isCurrent(simulated) ? { exact: false, chances: simulated.chances ?? {} } : undefined;
}
