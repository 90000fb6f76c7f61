// Finds the line of a rule that changes a zone by hand. In play, such a change is noticed only at the next call on the
// zones or at the end of the step, when that line has left the stack. Here the rules get proxies that throw at once,
// which is too slow for anything but explaining a failure.
import type { RuleContext, ScriptDefinition } from './definition.js';
import type { BoundScript } from './interpreter.js';

/** Returns the same script, except that a write to a zone throws an error whose stack names the rule. */
export function withGuardedZones(bound: BoundScript): BoundScript {
  const { definition } = bound;
  const { anytime, zones = {} } = definition;
  const targets = new WeakMap<object, object>();
  const proxies = new WeakMap<object, object>();

  /** Guards the members of `target` that pass `isZone`, and the `depthOf` levels of arrays that each of them holds. */
  function guard<Target extends object>(
    target: Target,
    isZone: (key: string) => boolean,
    depthOf: (key: string) => number,
  ): Target {
    if (proxies.has(target)) return proxies.get(target) as Target;
    const refuse = (key: string | symbol): void => {
      if (isZone(String(key))) throw new Error('This line changes a zone');
    };
    const proxy = new Proxy(target, {
      get(_, key) {
        const part: unknown = Reflect.get(target, key);
        const depth = Array.isArray(part) && isZone(String(key)) ? depthOf(String(key)) : 0;
        return depth > 0 ? guardArray(part as unknown[], depth - 1) : part;
      },
      set(_, key, value: unknown) {
        if (Reflect.get(target, key) !== unguarded(value)) refuse(key);
        return Reflect.set(target, key, unguarded(value));
      },
      deleteProperty(_, key) {
        refuse(key);
        return Reflect.deleteProperty(target, key);
      },
    });
    proxies.set(target, proxy);
    targets.set(proxy, target);
    return proxy;
  }

  const unguarded = (value: unknown): unknown => targets.get(value as object) ?? value;
  const guardArray = (array: unknown[], depth: number): unknown[] =>
    guard(
      array,
      () => true,
      () => depth,
    );
  const guardState = <State>(state: State): State =>
    guard(
      state as State & object,
      (name) => Object.hasOwn(zones, name),
      (name) => (typeof zones[name] === 'string' ? 1 : 2),
    );

  /** The calls recognise a zone by its identity, so they must get the zone itself. */
  function unguarding<Context extends RuleContext>(context: Context): Context {
    const calls = (['add', 'move', 'draw', 'show'] as const).map((name) => [
      name,
      (...given: unknown[]): unknown => Reflect.apply(context[name], undefined, given.map(unguarded)),
    ]);
    return { ...context, ...(Object.fromEntries(calls) as Partial<RuleContext>) };
  }

  const guarded: ScriptDefinition = {
    ...definition,
    setup: (context) => definition.setup({ ...unguarding(context), zones: guardState(context.zones) }),
    script: (state, context) => definition.script(guardState(state), unguarding(context)),
    ...(anytime && {
      anytime: {
        ...anytime,
        apply: (state, action, context) => anytime.apply(guardState(state), action, unguarding(context)),
      },
    }),
  };
  return { ...bound, definition: guarded };
}
