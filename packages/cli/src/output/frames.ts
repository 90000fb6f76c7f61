import { UsageError } from '../usage-error.js';
import { note } from './terminal.js';

const MAX_FRAMES = 4;

/** The error behind a failure, if the user's own code threw it. Such an error has no `code`. */
export function usersError(thrown: unknown): Error | undefined {
  if (!(thrown instanceof Error) || thrown instanceof UsageError) return undefined;
  return 'code' in thrown ? usersError(thrown.cause) : thrown;
}

/** Says where the user's own code threw, if it did. */
export function noteFrames(thrown: unknown): void {
  const frames = usersError(thrown)?.stack?.match(/^\s+at .*/gm);
  if (frames) note(frames.slice(0, MAX_FRAMES).join('\n'));
}
