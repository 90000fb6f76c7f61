// Hosts the deck-builder on loopback, for `npm run server`. To host another game, change the imports.
import { mkdirSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, resolve } from 'node:path';
import { createHost, sqliteStore } from 'rollstep/host';
import deckBuilder, { policies } from './deck-builder/index.js';
import version1 from './deck-builder/v1.js';

/** An environment variable's number, or the fallback if it is unset or empty. */
function numberFrom(name: string, fallback: number, expected: string, fits: (value: number) => boolean): number {
  const text = process.env[name]?.trim();
  if (!text) return fallback;
  if (fits(Number(text))) return Number(text);
  throw new Error(`${name} must be ${expected}; got ${JSON.stringify(text)}.`);
}

const isPort = (value: number): boolean => Number.isInteger(value) && value >= 0 && value <= 65535;
const secondsFrom = (name: string, fallback: number): number =>
  numberFrom(name, fallback, 'a number of seconds above 0', (value) => Number.isFinite(value) && value > 0);

try {
  const port = numberFrom('PORT', 8080, 'a whole number from 0 to 65535', isPort);
  const turnSeconds = secondsFrom('TURN_SECONDS', 60);
  const idleSeconds = secondsFrom('IDLE_SECONDS', 24 * 60 * 60);
  const folder = resolve(process.env.MATCHES || '.matches');
  mkdirSync(dirname(folder), { recursive: true });

  const host = await createHost({
    games: [deckBuilder, version1],
    store: sqliteStore(`${folder}.db`),
    importFrom: folder,
    bots: { [deckBuilder.id]: policies.trader },
    choices: ['seats'],
    turnSeconds,
    idleSeconds,
    origins: ['*'],
    limits: { requestsPerSecond: Infinity, matchesPerSecond: Infinity, matches: 1000 },
  });
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => void host.close().finally(() => process.exit(128 + constants.signals[signal])));
  const { url } = await host.listen({ port }).catch(async (error: Error) => {
    await host.close();
    throw new Error(`${error.message}. Set PORT to choose another.`);
  });
  console.log(`The deck-builder is at ${url}/matches. Its dice are not fit for money.`);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 2;
}
