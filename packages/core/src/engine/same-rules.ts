import { equal } from '../json/compare.js';
import type { Rules } from './rules.js';

/** Whether two are one version of one game, with equal configs. By value, since a store may hand back proxies. */
export function sameRules(a: Rules, b: Rules): boolean {
  return a === b || (a.definition.apply === b.definition.apply && a.version === b.version && equal(a.config, b.config));
}
