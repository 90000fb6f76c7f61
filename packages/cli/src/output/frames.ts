import { failureOf } from '../failure.js';
import { note } from './terminal.js';

/** Says where the user's own code threw, if it did. */
export function noteFrames(thrown: unknown): void {
  const { frames } = failureOf(thrown);
  if (frames) note(frames);
}
