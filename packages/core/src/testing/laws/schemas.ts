// The laws that states and events are JSON, and that they pass their schemas unchanged.

import type { Rules } from '../../game/rules.js';
import type { StateAndEvents } from '../../game/step.js';
import { cloneValidJson } from '../../json/clone-valid.js';
import { isRecord } from '../../json/tree.js';
import { LAWS } from '../../runner/laws.js';
import { type Schema, validate } from '../../validation/schema.js';
import { firstDifference, runRule, Violation } from '../violation.js';

/** Checks the state and every event that a step produced. */
export function checkShapes({ schemas }: Rules, { state, events }: StateAndEvents): void {
  checkShape('state', state, schemas.state);
  for (const [index, event] of events.entries()) checkShape(`events[${index}]`, event, schemas.event);
}

/** For each schema, a cache of values that have passed it and need not be validated again. */
const passed = new WeakMap<Schema, KnownValues>();

/** Throws a Violation unless the value is JSON and passes `schema` unchanged. `name` is its name in the message. */
export function checkShape(name: string, value: unknown, schema?: Schema): void {
  if (schema && passed.get(schema)?.has(value)) return;
  const root = name.includes('[') ? name.slice(0, name.indexOf('[')) : name;
  const named = (problem: string): string => `${problem.replace(root, name)}.`;
  const cloned = cloneValidJson(value, root, { undefinedKeys: true });
  if (!cloned.ok) throw new Violation(LAWS.json, named(cloned.problem));
  if (!schema) return;

  const fitted = runRule(LAWS.schemas, () => validate(schema, value, root));
  if (!fitted.ok) throw new Violation(LAWS.schemas, named(fitted.problem));
  // A key that `z.object` does not know would be lost when a stored state is parsed.
  const lost = firstDifference({ [root]: value }, { [root]: fitted.value });
  if (lost) throw new Violation(LAWS.schemas, named(`Its schema changes the value: ${lost}`));
  if (!passed.has(schema)) passed.set(schema, new KnownValues());
  passed.get(schema)!.add(cloned.value);
}

/**
 * The limits of each cache of valid values. Only short values are kept, since events recur and large states seldom do.
 */
const MOST = { values: 2000, characters: 200 };

const [ARRAY, OBJECT, END] = [Symbol(), Symbol(), Symbol()];

type Node = Map<unknown, Node>;
type Follow = (node: Node | undefined, token: unknown) => Node | undefined;

const find: Follow = (node, token) => node?.get(token);
const make: Follow = (node, token) => node!.get(token) ?? node!.set(token, new Map()).get(token);

/** A set of short JSON values, stored as a trie of their tokens. A lookup is far quicker than serializing the value. */
export class KnownValues {
  private readonly root: Node = new Map();
  private size = 0;

  /** Whether the set holds the value. Any value may be passed, and one that is not JSON is never found. */
  has(value: unknown): boolean {
    return walk(this.root, value, find) !== undefined;
  }

  /** Adds a JSON value, unless it is long or the set is full. */
  add(value: unknown): void {
    if (this.size === MOST.values || JSON.stringify(value).length > MOST.characters) return;
    this.size++;
    walk(this.root, value, make);
  }
}

function walk(from: Node, value: unknown, follow: Follow): Node | undefined {
  if (Array.isArray(value)) {
    let node = follow(from, ARRAY);
    for (let index = 0; node && index < value.length; index++) node = walk(node, value[index], follow);
    return follow(node, END);
  }
  if (!isRecord(value)) return follow(from, value);
  let node = follow(from, OBJECT);
  for (const key of Object.keys(value)) {
    node = follow(node, key);
    node &&= walk(node, value[key], follow);
  }
  return follow(node, END);
}
