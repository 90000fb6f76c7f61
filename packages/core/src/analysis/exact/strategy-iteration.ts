import { worth } from './cycle.js';
import { type Budget, eliminate } from './elimination.js';
import { CLEARLY_BETTER, type Side } from './side.js';

/**
 * Solves a side's cycle outright (Hoffman and Karp): find the rival's best answer to the side's choices, improve
 * those choices, and repeat. It returns false, and leaves the side as it was, if the budget runs out.
 */
export function iterateStrategies(side: Side, budget: Budget): boolean {
  const chosen = side.chosen.slice();
  improve(side, chosen, side.values, false);
  for (;;) {
    const values = bestAnswer(side, chosen, budget);
    if (!values) return false;
    if (improve(side, chosen, values, true)) continue;
    side.values = values;
    side.chosen = chosen;
    return true;
  }
}

function bestAnswer(side: Side, chosen: Int32Array, budget: Budget): Float64Array | undefined {
  if (side.owns.includes(false)) trap(side, chosen);
  for (;;) {
    const gains = Float64Array.from(chosen, (choice) => side.gains[choice]!);
    const values = eliminate(side.cycle, chosen, budget)?.values(gains);
    if (!values || !improve(side, chosen, values, false)) return values;
  }
}

/** Switches the side's own nodes, or else its rival's, to clearly better choices. It says whether any switched. */
function improve({ cycle, owns, gains }: Side, chosen: Int32Array, values: Float64Array, own: boolean): boolean {
  let switched = false;
  for (let node = 0; node < cycle.size; node++) {
    if (owns[node] !== own) continue;
    let best = worth(cycle, chosen[node]!, gains, values);
    for (let choice = cycle.firstChoice[node]!; choice < cycle.firstChoice[node + 1]!; choice++) {
      const value = worth(cycle, choice, gains, values);
      if (own ? value <= best * CLEARLY_BETTER : value * CLEARLY_BETTER >= best) continue;
      [best, chosen[node], switched] = [value, choice, true];
    }
  }
  return switched;
}

/** Where the rival can keep the side from ever gaining, it does. Improvement would miss that, since staying only ties. */
function trap({ cycle, owns, gains }: Side, chosen: Int32Array): void {
  const { size, firstChoice, firstEdge, target } = cycle;
  const trapped = owns.map(() => true);
  const holds = (choice: number): boolean =>
    gains[choice] === 0 && target.subarray(firstEdge[choice], firstEdge[choice + 1]).every((next) => trapped[next]);

  function holdingChoice(node: number): number | undefined {
    if (owns[node]) return holds(chosen[node]!) ? chosen[node] : undefined;
    for (let choice = firstChoice[node]!; choice < firstChoice[node + 1]!; choice++) if (holds(choice)) return choice;
    return undefined;
  }

  for (let freed = true; freed; ) {
    freed = false;
    for (let node = 0; node < size; node++) {
      if (trapped[node] && holdingChoice(node) === undefined) [trapped[node], freed] = [false, true];
    }
  }
  for (let node = 0; node < size; node++) if (trapped[node]) chosen[node] = holdingChoice(node)!;
}
