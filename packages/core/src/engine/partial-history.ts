const PARTIAL = Symbol.for('rollstep.partial');

/** Marks a policy's `history` if its step 0 is some given state, and not the setup. */
export function partialIf<History extends object>(partial: boolean, history: History): History {
  return partial ? Object.assign(history, { [PARTIAL]: true }) : history;
}

export function isPartial(history: object): boolean {
  return PARTIAL in history;
}
