import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { type Contender, confirm, figure, inTurns, printTable, target } from './measure.js';

const GAMES = 3_000_000;
const command = fileURLToPath(new URL('../../cli/bin/rollstep.js', import.meta.url));
const outputs = new Set<string>();

const simulating =
  (threads: number): Contender =>
  () =>
  () => {
    const flags = ['--policy', 'attack', '--games', String(GAMES), '--threads', String(threads), '--json'];
    outputs.add(
      execFileSync(process.execPath, [command, 'simulate', 'dragon', ...flags], { encoding: 'utf8', stdio: 'pipe' }),
    );
    return 1;
  };

const { one, two } = await inTurns({ one: simulating(1), two: simulating(2) }, 3);
printTable([
  [`rollstep simulate, ${figure(GAMES)} dragon games`, 'seconds'],
  ['one thread', figure(one)],
  ['two threads', figure(two)],
]);
confirm('every run prints the same result', outputs.size === 1);
target(`two threads are at least 1.6 times as fast as one (${figure(one / two)})`, one / two >= 1.6);
