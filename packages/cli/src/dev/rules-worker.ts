// The worker thread in which the inspector runs a game's code. It loads the rules once, and then answers calls.
import { spawnSync } from 'node:child_process';
import { Session } from 'node:inspector';
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import type { GameModule } from '../input/game-module.js';
import { loadConfigured, type SettingFlags } from '../input/settings.js';
import type { SeedFlags } from '../input/values.js';
import { checkOf, oddsOf } from './analyses.js';
import type { Move, Start } from './frames.js';
import { configuredFor, Line } from './line.js';
import { movesOfLog } from './log-moves.js';
import { placesIn, problemAt, problemOf, ruleFileOf } from './problem.js';
import type { Problem } from './protocol.js';

/** The game and the flags of the command line. */
export interface Source {
  readonly name: string;
  readonly flags: SettingFlags & SeedFlags;
}

const { source, pulse } = workerData as { source: Source; pulse: Int32Array };
let module: GameModule;
let line: Line;

function beat(step: number): void {
  Atomics.add(pulse, 0, 1);
  Atomics.store(pulse, 1, step);
}

/** Loads the rules, and lists the files that they came from. The debugger is told of every script, in any format. */
async function load(): Promise<{ files: string[]; problem?: Problem }> {
  const scripts: string[] = [];
  const unparsed: string[] = [];
  const inspector = new Session();
  inspector.connect();
  inspector.on('Debugger.scriptParsed', ({ params }) => scripts.push(params.url));
  inspector.on('Debugger.scriptFailedToParse', ({ params }) => unparsed.push(params.url));
  inspector.post('Debugger.enable');
  inspector.post('Debugger.setSkipAllPauses', { skip: true });
  let problem: Problem | undefined;
  try {
    module = await loadConfigured(source.name, source.flags);
  } catch (thrown) {
    const { message, place } = problemOf(thrown);
    problem = problemAt(message, place ?? ruleFiles(unparsed).flatMap(syntaxErrorsIn)[0]);
  }
  inspector.disconnect();
  // A JSON file is no script, but Node keeps it with the CommonJS modules.
  const files = ruleFiles([...scripts, ...unparsed, ...Object.keys(createRequire(import.meta.url).cache)]);
  return { files, ...(problem && { problem }) };
}

const ruleFiles = (scripts: readonly string[]): string[] => scripts.flatMap((script) => ruleFileOf(script) ?? []);

/** The syntax error of an ES module does not hold its line, which Node only prints. */
function syntaxErrorsIn(file: string): ReturnType<typeof placesIn> {
  return placesIn(spawnSync(process.execPath, ['--check', file], { encoding: 'utf8' }).stderr);
}

const calls = {
  load,
  /** With a `start`, the thread turns to another game. */
  follow(start: Start | undefined, keep: number, added: readonly Move[]) {
    if (start) line = new Line(module, start, beat);
    return line.follow(keep, added);
  },
  attempt: (...given: Parameters<Line['attempt']>) => line.attempt(...given),
  read: (...given: Parameters<Line['read']>) => line.read(...given),
  position: (step: number) => line.position(step),
  rows: (from: number, count: number) => line.rows(from, count),
  botMoves: (...given: Parameters<Line['botMoves']>) => line.botMoves(...given),
  log: () => line.log(),
  movesOfLog: (text: string) => movesOfLog(module.game, text),
  odds: (start: Start, state: unknown, method: 'estimated' | 'solved') =>
    oddsOf(configuredFor(module, start), module, state, method),
  check: (start: Start) => checkOf(configuredFor(module, start), module),
};

export type Calls = typeof calls;

async function answer({ id, name, given }: { id: number; name: keyof Calls; given: unknown[] }): Promise<void> {
  beat(-1);
  try {
    parentPort!.postMessage({ id, value: await (calls[name] as (...given: unknown[]) => unknown)(...given) }, []);
  } catch (thrown) {
    parentPort!.postMessage({ id, problem: problemOf(thrown) }, []);
  }
}

parentPort!.on('message', (call) => void answer(call));
