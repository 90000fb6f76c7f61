const warned = new WeakMap<object, readonly string[]>();

/**
 * Marks a policy with what anybody who measures it should know, such as that its solver did not converge.
 * Returns the same policy. A function that wraps it is another policy, and has no marks until it is given some.
 */
export function withWarnings<P extends object>(policy: P, warnings: readonly string[]): P {
  if (warnings.length > 0) warned.set(policy, [...new Set([...warningsOf(policy), ...warnings])]);
  return policy;
}

/** The warnings that a policy was marked with. Most policies have none. */
export const warningsOf = (policy: object): readonly string[] => warned.get(policy) ?? [];

/** A result that was measured under policies, which may have been marked. */
export interface Warned {
  /** Why the figures may mislead: a policy came from a solver that did not converge. Absent if there is no such reason. */
  readonly warnings?: readonly string[];
}

/** The distinct warnings of some policies, or of earlier results, to spread into a result. With none, it has no member. */
export function warningsFrom(sources: readonly (Warned | ((...args: never[]) => unknown))[]): Warned {
  const all = sources.flatMap((source) =>
    typeof source === 'function' ? warningsOf(source) : (source.warnings ?? []),
  );
  return all.length > 0 ? { warnings: [...new Set(all)] } : {};
}
