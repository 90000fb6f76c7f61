import { expect } from 'vitest';

/** Matches an error by its code and its message. */
export const code = (expected, message = /./) =>
  expect.objectContaining({ code: expected, message: expect.stringMatching(message) });
