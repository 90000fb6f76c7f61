import type { Ran } from '../../engine/draft-runner.js';
import { LAWS } from '../../engine/laws.js';
import type { Rules } from '../../engine/rules.js';
import { fit, type Schema } from '../../engine/schema.js';
import { adopt } from '../../json/adopt.js';
import { under, Violation } from '../violation.js';
import { firstDifference } from './first-difference.js';

export function checkShapes({ schemas }: Rules, { state, events }: Ran): void {
  checkShape('state', state, schemas.state);
  for (const [index, event] of events.entries()) checkShape(`events[${index}]`, event, schemas.event);
}

/** For each schema, the JSON of some short values that have fitted it. The same events come again and again. */
const passed = new WeakMap<Schema, Set<string>>();
const REMEMBERED = { values: 2000, length: 200 };

export function checkShape(name: string, value: unknown, schema?: Schema): void {
  const root = name.includes('[') ? name.slice(0, name.indexOf('[')) : name;
  const named = (problem: string): string => `${problem.replace(root, name)}.`;
  const adopted = adopt(value, root, { undefinedKeys: true });
  if (!adopted.ok) throw new Violation(LAWS.json, named(adopted.problem));
  if (!schema) return;
  if (!passed.has(schema)) passed.set(schema, new Set());
  const [known, text] = [passed.get(schema)!, JSON.stringify(adopted.value)];
  if (known.has(text)) return;

  const fitted = under(LAWS.schemas, () => fit(schema, value, root));
  if (!fitted.ok) throw new Violation(LAWS.schemas, named(fitted.problem));
  // A key that `z.object` does not know would be lost when a stored state is parsed.
  const lost = firstDifference({ [root]: value }, { [root]: fitted.value });
  if (lost) throw new Violation(LAWS.schemas, named(`Its schema changes the value: ${lost}`));
  if (known.size < REMEMBERED.values && text.length <= REMEMBERED.length) known.add(text);
}
