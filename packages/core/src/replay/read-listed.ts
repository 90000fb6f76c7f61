import type { Rules } from '../engine/rules.js';
import { parseAction } from '../engine/step.js';
import { isRecord } from '../json/json.js';
import { checkAction } from './check-action.js';

/** An item of a bare list: an action, or `{ seat, action }`. */
export function readListed(rules: Rules, item: unknown): { readonly seat?: number; readonly action: unknown } {
  if (!isRecord(item) || typeof item.seat !== 'number' || !('action' in item) || Object.keys(item).length !== 2)
    return { action: item };
  // A game's own actions may have these two keys. Where both readings fit, only a game that names seats takes the seat.
  const isAction = (value: unknown): boolean => !checkAction(rules, value, 0) && parseAction(rules, value).ok;
  const namesSeat = !isAction(item) || (rules.namesSeats && isAction(item.action));
  return namesSeat ? { seat: item.seat, action: item.action } : { action: item };
}
