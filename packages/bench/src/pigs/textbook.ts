interface State {
  banked: [number, number];
  turn: number;
  seat: number;
}

/** A game's graph in compressed sparse rows: a state's choices, and a choice's edges, are ranges of flat arrays. */
interface Graph {
  seats: Uint8Array;
  firstChoice: Int32Array;
  firstEdge: Int32Array;
  targets: Int32Array;
  chances: Float64Array;
}

/** The first seat's chance at Pig by the textbook method: breadth first with JSON keys, then in-place value iteration. */
export function solveByTextbook(goal: number): number {
  return iterate(explore(goal));
}

function explore(goal: number): Graph {
  const states: State[] = [];
  const ids = new Map<string, number>();
  const [firstChoice, firstEdge] = [[0], [0]];
  const targets: number[] = [];
  const chances: number[] = [];

  function idOf(state: State): number {
    const key = JSON.stringify(state);
    let id = ids.get(key);
    if (id === undefined) ids.set(key, (id = states.push(state) - 1));
    return id;
  }

  function addEdge(state: State, chance: number): void {
    targets.push(idOf(state));
    chances.push(chance);
  }

  idOf({ banked: [0, 0], turn: 0, seat: 0 });
  for (const state of states) {
    const { banked, turn, seat } = state;
    if (banked[seat]! + turn < goal) {
      addEdge(pass(state, 0), 1 / 6);
      for (let die = 2; die <= 6; die++) addEdge({ banked, turn: turn + die, seat }, 1 / 6);
      firstEdge.push(targets.length);
      if (turn > 0) {
        addEdge(pass(state, turn), 1);
        firstEdge.push(targets.length);
      }
    }
    firstChoice.push(firstEdge.length - 1);
  }
  return {
    seats: new Uint8Array(states.map(({ seat }) => seat)),
    firstChoice: new Int32Array(firstChoice),
    firstEdge: new Int32Array(firstEdge),
    targets: new Int32Array(targets),
    chances: new Float64Array(chances),
  };
}

function pass({ banked: [first, second], seat }: State, points: number): State {
  return { banked: seat === 0 ? [first + points, second] : [first, second + points], turn: 0, seat: 1 - seat };
}

function iterate({ seats, firstChoice, firstEdge, targets, chances }: Graph): number {
  const values = new Float64Array(seats.length);
  for (let id = 0; id < seats.length; id++) if (firstChoice[id] === firstChoice[id + 1]) values[id] = 1 - seats[id]!;
  // It stops when values change little, which proves no bound. Sweeping backwards is the faster way round.
  for (let change = 1; change > 1e-9; ) {
    change = 0;
    for (let id = seats.length - 1; id >= 0; id--) {
      const end = firstChoice[id + 1]!;
      if (firstChoice[id] === end) continue;
      const maximises = seats[id] === 0;
      let best = maximises ? 0 : 1;
      for (let choice = firstChoice[id]!; choice < end; choice++) {
        let value = 0;
        for (let edge = firstEdge[choice]!; edge < firstEdge[choice + 1]!; edge++)
          value += chances[edge]! * values[targets[edge]!]!;
        if (maximises ? value > best : value < best) best = value;
      }
      change = Math.max(change, Math.abs(best - values[id]!));
      values[id] = best;
    }
  }
  return values[0]!;
}
