import type { Ran } from '../../engine/draft-runner.js';
import { LAWS } from '../../engine/laws.js';
import type { Rules } from '../../engine/rules.js';
import { fit, type Schema } from '../../engine/schema.js';
import { adopt } from '../../json/adopt.js';
import { under, Violation } from '../violation.js';
import { firstDifference } from './first-difference.js';
import { KnownValues } from './known-values.js';

export function checkShapes({ schemas }: Rules, { state, events }: Ran): void {
  checkShape('state', state, schemas.state);
  for (const [index, event] of events.entries()) checkShape(`events[${index}]`, event, schemas.event);
}

/** For each schema, some values that have fitted it. */
const passed = new WeakMap<Schema, KnownValues>();

export function checkShape(name: string, value: unknown, schema?: Schema): void {
  if (schema && passed.get(schema)?.has(value)) return;
  const root = name.includes('[') ? name.slice(0, name.indexOf('[')) : name;
  const named = (problem: string): string => `${problem.replace(root, name)}.`;
  const adopted = adopt(value, root, { undefinedKeys: true });
  if (!adopted.ok) throw new Violation(LAWS.json, named(adopted.problem));
  if (!schema) return;

  const fitted = under(LAWS.schemas, () => fit(schema, value, root));
  if (!fitted.ok) throw new Violation(LAWS.schemas, named(fitted.problem));
  // A key that `z.object` does not know would be lost when a stored state is parsed.
  const lost = firstDifference({ [root]: value }, { [root]: fitted.value });
  if (lost) throw new Violation(LAWS.schemas, named(`Its schema changes the value: ${lost}`));
  if (!passed.has(schema)) passed.set(schema, new KnownValues());
  passed.get(schema)!.add(adopted.value);
}
