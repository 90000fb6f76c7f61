// `rollstep serve` puts a game online, with the host of the package rollstep-host.
import { createServer } from 'node:http';
import { type Command, InvalidArgumentError } from 'commander';
import type { Game } from 'rollstep';
import type { Host, HostOptions } from 'rollstep/host';
import { failureOf, messageOf, UsageError } from '../failure.js';
import { loadVersions } from '../input/game-module.js';
import { addSearchFlags, POLICY_NAMES } from '../input/policy.js';
import { gameCommand, loadConfigured, type SettingFlags } from '../input/settings.js';
import { each, positiveSeconds, wholeFrom } from '../input/values.js';
import { listen, stopSignal } from '../listen.js';
import { note, print, warn } from '../output/terminal.js';
import { siteListener } from '../serve/site.js';
import { createWording, WORDING } from '../serve/words.js';
import { type BotFlags, startBots } from '../threads/bots.js';

interface Flags extends SettingFlags, BotFlags {
  readonly port: number;
  readonly host: string;
  readonly store: string;
  readonly turnSeconds?: number;
  readonly choice?: readonly string[];
  readonly origin?: readonly string[];
  readonly earlier?: readonly string[];
}

type HostLibrary = typeof import('rollstep/host');

export function serveCommand(program: Command): void {
  const command = gameCommand(program, 'serve', 'host a game online', [
    'duel',
    './pig.ts --port 0 --store memory --bot search --think 0.5',
    './pig.ts --turn-seconds 30 --choice goal --origin https://example.com',
    './pig.ts --earlier ./pig-1.ts --host 0.0.0.0 --store postgres://localhost/games',
  ])
    .option('--port <n>', 'the port, or 0 for any that is free', wholeFrom(0, 65_535), 8080)
    .option('--host <address>', 'the address to listen on', notEmpty, '127.0.0.1')
    .option('--store <place>', 'the path of a SQLite file, a postgres:// URL, or memory', notEmpty, 'rollstep.db')
    .option('--bot <policy>', `${POLICY_NAMES}; repeat it for each seat (default: random)`, each(String))
    .option('--turn-seconds <seconds>', 'the time to act, after which a bot moves (default: no limit)', positiveSeconds)
    .option('--choice <setting>', 'a setting that clients may choose; may be repeated', each(String))
    .option('--origin <url>', 'a site whose pages may use the host, or * for all; may be repeated', each(origin))
    .option('--earlier <module>', 'an older version of the rules, for stored matches; may be repeated', each(String));
  addSearchFlags(command).action(serve);
}

async function serve(name: string, flags: Flags): Promise<void> {
  const library = await importHost();
  const module = await loadConfigured(name, flags);
  const { game } = module;
  checkChoices(game, flags.choice ?? []);
  const modules = [name, ...(flags.earlier ?? [])];
  const earlier = (await loadVersions(modules)).slice(1);
  const bots = flags.bot && (await startBots(modules, module, flags));
  const server = createServer(siteListener(game, flags.choice ?? []));

  let host: Host | undefined;
  try {
    host = await openHost(library, flags.store, {
      games: [game, ...earlier.map((version) => version.game)],
      bots: bots && { [game.id]: bots.choose },
      turnSeconds: flags.turnSeconds,
      choices: flags.choice,
      origins: flags.origin,
      report,
      [WORDING]: createWording([module, ...earlier], report),
    });
    host.attach(server);
    const url = await listen(server, flags);
    const stopped = stopSignal();
    print(`Serving ${game.id} at ${url}`);
    await stopped;
  } finally {
    server.close();
    try {
      await host?.close();
    } finally {
      server.closeAllConnections();
      await bots?.close();
    }
  }
}

/** The host is imported only here, so that the other commands work without its package. */
async function importHost(): Promise<HostLibrary> {
  try {
    return await import('rollstep/host');
  } catch (thrown) {
    if (!messageOf(thrown).includes("Cannot find package 'rollstep-host'")) throw thrown;
    throw new UsageError('serve needs the package rollstep-host. Install it beside rollstep and rollstep-cli.');
  }
}

async function openHost(
  library: HostLibrary,
  place: string,
  options: HostOptions & { readonly [WORDING]: unknown },
): Promise<Host> {
  const isPostgres = /^postgres(ql)?:\/\//.test(place);
  if (!isPostgres && place.includes('://'))
    throw new UsageError('--store takes the path of a SQLite file, a postgres:// URL, or memory.');
  const makeStore = isPostgres ? library.postgresStore : place === 'memory' ? library.memoryStore : library.sqliteStore;
  try {
    return await library.createHost({ ...options, store: makeStore(place) });
  } catch (thrown) {
    // A store's own message names the store and the cause.
    throw new UsageError(messageOf(thrown));
  }
}

/** Prints a fault of one match, after which the host goes on. */
function report({ message, cause }: Error): void {
  const failure = cause === undefined ? undefined : failureOf(cause);
  note([message, failure?.message, failure?.frames].filter(Boolean).join('\n'));
}

function checkChoices({ id, config }: Game, choices: readonly string[]): void {
  // An optional setting may be missing from the config, so an unknown name gets only a warning.
  const settings = Object.keys(config ?? {});
  for (const choice of choices.filter((name) => !settings.includes(name)))
    warn(`--choice ${choice}: ${id} has no such setting. It has ${settings.join(', ') || 'none'}.`);
}

function notEmpty(text: string): string {
  if (text.trim() !== '') return text;
  throw new InvalidArgumentError('It cannot be empty.');
}

function origin(text: string): string {
  if (text === '*' || /^[a-z][\w+.-]*:\/\/[^/\s]+/i.test(text)) return text;
  throw new InvalidArgumentError('Expected a site, such as https://example.com, or * for all.');
}
