import { RollstepError } from '../error.js';
import { type Branches, LongBranch, siteOf, timesCalled } from './branches.js';
import { nameCall } from './call.js';

/** Branches are followed down to each of these chances in turn, for as long as the step's limits allow. */
const CUTOFFS = [1e-3, 1e-6, 1e-9, 1e-12, 1e-16, 1e-20];

/** A loop that is cut off this early, or more of it, has not been followed at all. */
const HOPELESS = 0.5;

/** Enumerates steps that may have a loop which rerolls, and so no last branch. */
export class LoopFollower {
  /** The draw of the first loop that was met, in words, and the most that has been left out of any step. */
  loop: string | undefined = undefined;
  mostLeft = 0;
  /** Once a loop has been met, later steps start from the cutoff that suited it. */
  private level: number | undefined = undefined;
  /** The step that left most out, and how far it was followed. */
  private worst: { run: () => unknown; level: number; draws?: string[] } | undefined = undefined;

  constructor(private readonly branches: Branches) {}

  /**
   * Calls `visit` with what `run` gives for each branch, or in a loop for the likeliest, and returns the chance of the
   * rest. If it has to begin again, it calls `restart` first.
   */
  forEach<Value>(run: () => Value, visit: (value: Value) => void, restart: () => void): number {
    const both = (): void => visit(run());
    try {
      return this.left(run, this.branches.forEach(both, this.level === undefined ? 0 : CUTOFFS[this.level]));
    } catch (thrown) {
      if (!(thrown instanceof LongBranch) && !(this.level !== undefined && isTooMany(thrown))) throw thrown;
      this.level = this.deepestLevel(run);
      if (this.level === undefined) throw thrown;
      if (thrown instanceof LongBranch) this.loop ??= thrown.draw;
    }
    restart();
    return this.left(run, this.branches.forEach(both, CUTOFFS[this.level]));
  }

  /**
   * The draws that loop in the step that left most out, in words. It runs that step again. A draw loops if the number of
   * times that it is made takes three values or more: one that is made once, or under a condition, has at most two.
   */
  loopingDraws(): string[] {
    const { worst } = this;
    return worst ? (worst.draws ??= this.findLoops(worst.run, worst.level)) : [this.loop!];
  }

  private findLoops(run: () => unknown, deepest: number): string[] {
    const { branches } = this;
    const sites = new Map<string, { name: string; times: Set<number> }>();
    function count(): void {
      run();
      const calls = branches.calls();
      for (const [site, times] of timesCalled(calls)) {
        if (!sites.has(site))
          sites.set(site, { name: nameCall(calls.find((call) => siteOf(call) === site)!), times: new Set() });
        sites.get(site)!.times.add(times);
      }
    }
    for (let level = Math.min(1, deepest); level <= deepest; level++) {
      branches.forEach(count, CUTOFFS[level]);
      const looping = [...sites.values()].filter(({ times }) => times.size >= 3);
      if (looping.length > 0) return looping.map(({ name }) => name);
    }
    return [this.loop!];
  }

  private left(run: () => unknown, rest: number): number {
    if (rest > this.mostLeft) [this.mostLeft, this.worst] = [rest, { run, level: this.level! }];
    return rest;
  }

  private deepestLevel(run: () => unknown): number | undefined {
    let deepest: number | undefined;
    try {
      for (const [level, cutoff] of CUTOFFS.entries())
        if (this.branches.forEach(run, cutoff) < HOPELESS) deepest = level;
    } catch (thrown) {
      if (!isTooMany(thrown)) throw thrown;
    }
    return deepest;
  }
}

/** Whether an error says that a step has too many branches. */
export function isTooMany(thrown: unknown): boolean {
  return thrown instanceof RollstepError && thrown.code === 'too-many-branches';
}
