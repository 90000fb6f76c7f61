import { differences, equal } from '../../json/compare.js';
import { show, showPath } from '../../json/show.js';

/** Where two trees first differ, in words, or nothing if they are equal. */
export function firstDifference(one: unknown, other: unknown): string | undefined {
  if (equal(one, other)) return undefined;
  const [found] = differences(one, other);
  return found && `${showPath(found.path)} is ${show(found.before)} in one and ${show(found.after)} in the other`;
}
