// `rollstep dev` shows a game in a browser, and plays it again whenever its rules are saved.
import { createServer } from 'node:http';
import type { Command } from 'commander';
import { createListener, MAX_LOG_BYTES } from '../dev/routes.js';
import { Session } from '../dev/session.js';
import { messageOf, UsageError } from '../failure.js';
import { readText } from '../input/files.js';
import { gameCommand, type SettingFlags } from '../input/settings.js';
import { addSeedFlags, type SeedFlags, wholeFrom } from '../input/values.js';
import { listen, stopSignal } from '../listen.js';
import { print } from '../output/terminal.js';

interface Flags extends SettingFlags, SeedFlags {
  readonly port: number;
}

export function devCommand(program: Command): void {
  const examples = ['./my-game.ts', 'dragon --seed 7 --port 0', './my-game.ts run.jsonl'];
  const command = gameCommand(program, 'dev', 'inspect a game in a browser, while you edit its rules', examples)
    .argument('[log]', 'a log to open')
    .option('--port <n>', 'the port, or 0 for any that is free', wholeFrom(0, 65_535), 8090);
  addSeedFlags(command, 'the seed of the first game').action(dev);
}

async function dev(name: string, log: string | undefined, flags: Flags): Promise<void> {
  const text = log === undefined ? undefined : await readText(log, MAX_LOG_BYTES);
  const session = new Session({ name, flags });
  const server = createServer();
  try {
    const id = await session.start();
    if (text !== undefined) {
      await session.openLog(text).catch((thrown: unknown) => {
        throw new UsageError(`${log}: ${messageOf(thrown)}`);
      });
    }
    server.on('request', createListener(session, id));
    const url = await listen(server, { port: flags.port, host: '127.0.0.1' });
    const stopped = stopSignal();
    print(`Inspecting ${id} at ${url}`);
    await stopped;
  } finally {
    server.close();
    server.closeAllConnections();
    await session.close();
  }
}
