import * as kit from '../packages/core/src/testing/index.js';

/** What `checkGame` throws, or else its report. */
export function failureOf(game, options) {
  try {
    return kit.checkGame(game, options);
  } catch (thrown) {
    return thrown;
  }
}

/** Runs the regression test at the end of a failure's message. */
export function runPasted({ message }, game, options) {
  const code = message.slice(message.indexOf('\ntest('));
  // oxlint-disable-next-line typescript/no-implied-eval -- Running the pasted text is the point.
  new Function('test', 'game', 'options', ...Object.keys(kit), code)(
    (_, body) => body(),
    game,
    options,
    ...Object.values(kit),
  );
}
