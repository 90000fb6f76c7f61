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
