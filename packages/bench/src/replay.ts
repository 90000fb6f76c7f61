import { createRng } from 'rollstep';
import { dragon } from 'rollstep/dragon';
import { type Match, play, replay, startMatch, writeLog } from 'rollstep/replay';
import { figure, inTurns, printTable, target } from './measure.js';

// Neither side can fall within a million rounds.
const game = dragon.configure({ player: { health: 1e9 }, dragon: { health: 1e9 } });
const attack = { type: 'attack' } as const;

function record(steps: number): Match {
  let match = startMatch(game, createRng(1));
  while (match.length < steps) match = play(match, attack).match;
  return match;
}

function replayed(log: string): Match {
  const result = replay(game, log);
  if (!result.ok) throw new Error(result.error.message);
  return result.match;
}

function heapHeldBy(make: () => Match): number {
  gc!();
  const before = process.memoryUsage().heapUsed;
  const match = make();
  gc!();
  return (process.memoryUsage().heapUsed - before) / match.length;
}

async function costs(
  steps: number,
): Promise<Record<'step' | 'record' | 'compact' | 'full' | 'recorded' | 'replayed', number>> {
  const [compact, full] = [writeLog(record(steps), { compact: true }), writeLog(record(steps))];
  const stepAll = (): number => {
    let position = game.init(createRng(1));
    for (let step = 0; step < steps; step++) position = game.step(position.state, attack, position.rng);
    return steps;
  };
  const seconds = await inTurns(
    {
      step: () => stepAll,
      record: () => () => writeLog(record(steps), { compact: true }) && steps,
      compact: () => () => replayed(compact).length,
      full: () => () => replayed(full).length,
    } as Record<'step' | 'record' | 'compact' | 'full', () => () => number>,
    3,
  );
  return { ...seconds, recorded: heapHeldBy(() => record(steps)), replayed: heapHeldBy(() => replayed(compact)) };
}

const [short, long] = [await costs(100_000), await costs(1_000_000)];
const rows = [
  ['step, µs', 'step', 1e6],
  ['play and write a compact log, µs', 'record', 1e6],
  ['replay a compact log, µs', 'compact', 1e6],
  ['replay a full log, µs', 'full', 1e6],
  ['a played match, bytes', 'recorded', 1],
  ['a replayed match, bytes', 'replayed', 1],
] as const;

printTable([
  ['for each step', 'of 100,000', 'of 1,000,000', 'ratio'],
  ...rows.map(([name, key, unit]) => [
    name,
    figure(short[key] * unit),
    figure(long[key] * unit),
    figure(long[key] / short[key]),
  ]),
]);
target(
  'ten times the steps cost at most 1.5 times as much a step',
  rows.every(([, key]) => long[key] / short[key] <= 1.5),
);
target(
  `a compact log replays at half the speed of step or better (${figure(long.step / long.compact)})`,
  long.step / long.compact >= 0.5,
);
