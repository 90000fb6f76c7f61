import { createRng, readSeed } from 'rollstep';
import { dragon, init, step, text } from 'rollstep/dragon';
import { ask, exit, orUsage, readFlags, say } from './terminal.js';

await orUsage('Usage: npm run dragon', () => readFlags([]));

let seed = readSeed(await ask(text.seed.prompt));
while (typeof seed === 'string') {
  console.error('A seed is a whole number, such as 42.');
  seed = readSeed(await ask(text.seed.prompt));
}

let { state, rng } = init(createRng(seed, { algorithm: text.seed.algorithm }));
let outcome = dragon.outcome(state);

while (!outcome) {
  const [action] = text.read(await ask(text.prompt)).actions;
  const next = step(state, action!, rng);
  ({ state, rng } = next);
  for (const event of next.events) say(text.event(event));
  say(text.status(state));
  outcome = dragon.outcome(state);
}

say(text.outcome(outcome));
await exit(0);
