interface State {
  banked: [number, number];
  turn: number;
  seat: 0 | 1;
}

/** The first seat's chance at Pig by the textbook method: breadth first with JSON keys, then in-place value iteration. */
export function solveByTextbook(goal: number): number {
  const states: State[] = [];
  const ids = new Map<string, number>();
  const choices: [next: number, chance: number][][][] = [];

  function idOf(state: State): number {
    const key = JSON.stringify(state);
    let id = ids.get(key);
    if (id === undefined) ids.set(key, (id = states.push(state) - 1));
    return id;
  }

  idOf({ banked: [0, 0], turn: 0, seat: 0 });
  for (const { banked, turn, seat } of states) {
    const pass = (points: number): number =>
      idOf({ banked: banked.with(seat, banked[seat] + points) as State['banked'], turn: 0, seat: seat === 0 ? 1 : 0 });
    const roll = (): [number, number][] =>
      [1, 2, 3, 4, 5, 6].map((die) => [die === 1 ? pass(0) : idOf({ banked, turn: turn + die, seat }), 1 / 6]);
    choices.push(banked[seat] + turn >= goal ? [] : turn === 0 ? [roll()] : [roll(), [[pass(turn), 1]]]);
  }

  const values = Float64Array.from(states, ({ seat }, id) => (choices[id]!.length === 0 && seat === 0 ? 1 : 0));
  // It stops when values change little, which proves no bound. Sweeping backwards is the faster way round.
  for (let change = 1; change > 1e-9; ) {
    change = 0;
    for (let id = states.length - 1; id >= 0; id--) {
      if (choices[id]!.length === 0) continue;
      const maximises = states[id]!.seat === 0;
      let best = maximises ? 0 : 1;
      for (const choice of choices[id]!) {
        let value = 0;
        for (const edge of choice) value += edge[1] * values[edge[0]]!;
        best = maximises ? Math.max(best, value) : Math.min(best, value);
      }
      change = Math.max(change, Math.abs(best - values[id]!));
      values[id] = best;
    }
  }
  return values[0]!;
}
