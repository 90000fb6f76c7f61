/** The first seat's chance at Pig, by a solver that knows Pig: its symmetry, and that banked points never fall. */
export function solveByHand(goal: number): number {
  const wins = new Float64Array(goal ** 3);
  const at = (mine: number, theirs: number, turn: number): number =>
    mine + turn >= goal ? 1 : wins[(mine * goal + theirs) * goal + turn]!;

  function improve(mine: number, theirs: number): number {
    let change = 0;
    for (let turn = goal - mine - 1; turn >= 0; turn--) {
      let roll = 1 - at(theirs, mine, 0);
      for (let die = 2; die <= 6; die++) roll += at(mine, theirs, turn + die);
      const best = Math.max(roll / 6, turn > 0 ? 1 - at(theirs, mine + turn, 0) : 0);
      change = Math.max(change, Math.abs(best - at(mine, theirs, turn)));
      wins[(mine * goal + theirs) * goal + turn] = best;
    }
    return change;
  }

  for (let total = 2 * goal - 2; total >= 0; total--) {
    for (let high = Math.min(total, goal - 1); 2 * high >= total; high--) {
      while (Math.max(improve(high, total - high), improve(total - high, high)) > 1e-13);
    }
  }
  return at(0, 0, 0);
}
