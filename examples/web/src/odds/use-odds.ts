import { useEffect, useRef, useState } from 'react';
import type { Game } from 'rollstep';
import { exhibitOf } from '../games/index.js';
import { type Answer, createOracle, type Oracle } from './oracle.js';
import type { Chances, Method } from './worker.js';

/** With neither `chances` nor `trouble`, the work is going on. */
export interface Odds {
  readonly exact: boolean;
  readonly chances?: Chances | undefined;
  readonly trouble?: Exclude<Answer, Chances> | undefined;
}

type Answers = Partial<Record<Method, { readonly about: string; readonly answer: Answer }>>;

/**
 * A state's odds, from two workers: one simulates, and is quick; the other solves, and overrules it if it can.
 * A change of `attempt` starts both afresh.
 */
export function useOdds(game: Game, state: unknown, attempt: number): Odds {
  const oracles = useRef<Oracle[]>([]);
  const [answers, setAnswers] = useState<Answers>({});

  useEffect(() => {
    const methods: Method[] = exhibitOf(game.id).odds ? ['simulate', 'solve'] : [];
    const started = methods.map((method) =>
      createOracle(game, method, (about, answer) =>
        setAnswers((before) => ({ ...before, [method]: { about: JSON.stringify(about), answer } })),
      ),
    );
    oracles.current = started;
    return () => started.forEach((oracle) => oracle.close());
  }, [game, attempt]);

  // An earlier step's state is a new object each time that it is computed, so states are compared as text.
  const text = JSON.stringify(state);
  useEffect(() => {
    const asked: unknown = JSON.parse(text);
    if (!game.outcome(asked)) for (const oracle of oracles.current) oracle.ask(asked);
    return () => setAnswers({});
  }, [game, text, attempt]);

  const [solved, simulated] = [answers.solve, answers.simulate].map((given) =>
    given?.about === text ? given.answer : undefined,
  );
  if (typeof solved === 'object') return { exact: true, chances: solved };
  if (typeof simulated !== 'object') return { exact: false, trouble: simulated };
  return { exact: false, chances: simulated, trouble: solved === 'failed' ? solved : undefined };
}
