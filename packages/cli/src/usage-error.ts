/** A mistake of the person at the keyboard: a bad flag or an unreadable file. It is told in one line, with exit code 2. */
export class UsageError extends Error {}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
