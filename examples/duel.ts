import { duel, init, step, text } from 'rollstep/duel';
import { ask, exit, orUsage, readFlags, rngOf, say } from './terminal.js';

let { state, rng } = await orUsage('Usage: npm run duel -- [--seed N]', () => init(rngOf(readFlags(['seed']).seed)));
let outcome = duel.outcome(state);

while (!outcome) {
  say(text.scene(state));
  let reading = text.read(await ask(text.prompt));
  while (reading.kind === 'mistake') {
    say(reading.message);
    reading = text.read(await ask(text.prompt));
  }

  const next = step(state, reading.actions[0]!, rng);
  ({ state, rng } = next);
  for (const event of next.events) say(text.event(event));
  say(text.status(state));
  outcome = duel.outcome(state);
}

say(text.outcome(outcome, state));
await exit(0);
