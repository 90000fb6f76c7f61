import type { AddressInfo } from 'node:net';
import deckBuilder, { policies } from './deck-builder/index.js';
import version1 from './deck-builder/v1.js';
import { lock } from './server/lock.js';
import { createGameServer } from './server.js';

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

function fail(message: string): void {
  console.error(message);
  process.exitCode = 2;
}

try {
  const port = numberFrom('PORT', 8080, 'a whole number from 0 to 65535', isPort);
  const turnSeconds = secondsFrom('TURN_SECONDS', 60);
  const idleSeconds = secondsFrom('IDLE_SECONDS', 24 * 60 * 60);
  const folder = process.env.MATCHES || '.matches';
  lock(folder);

  const server = createGameServer(deckBuilder, {
    earlier: [version1],
    choices: ['seats'],
    policy: policies.trader,
    folder,
    turnSeconds,
    idleSeconds,
  });
  server.on('error', (error) => fail(`${error.message}. Set PORT to choose another.`));
  server.listen(port, '127.0.0.1', () => {
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/matches`;
    console.log(`The deck-builder is at ${address}. Its dice are not fit for money.`);
  });
} catch (error) {
  fail((error as Error).message);
}
