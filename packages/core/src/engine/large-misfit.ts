import { hasMoreValues } from '../json/size.js';
import { firstMisfit, type Schema } from './schema.js';

const LARGE = 10_000;

/** Where a large value from outside first misfits. Parsed whole, it would cost hundreds of bytes for each bad part. */
export function largeMisfit(schema: Schema | undefined, value: unknown, name: string): string | undefined {
  return hasMoreValues(value, LARGE) ? firstMisfit(schema, value, [name]) : undefined;
}
