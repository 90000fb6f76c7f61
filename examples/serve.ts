import type { AddressInfo } from 'node:net';
import liarsDice from './liars-dice.js';
import { createGameServer } from './server.js';

const server = createGameServer(liarsDice).listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () => {
  const { port } = server.address() as AddressInfo;
  console.log(`Liar's Dice is at http://127.0.0.1:${port}/matches. Its dice are not fit for money.`);
});

server.on('error', (error) => {
  console.error(`${error.message}. Set PORT to choose another.`);
  process.exitCode = 2;
});
