import { dragon } from 'rollstep/dragon';
import { duel } from 'rollstep/duel';
import { dungeon } from 'rollstep/dungeon';
import { checkGame } from 'rollstep/testing';
import { figure, printTable, timed } from './measure.js';

// Each once and cold, as a unit test would call it.
const rows = [['checkGame, default options', 'seconds', 'games', 'steps']];
for (const [name, check] of Object.entries({
  dragon: () => checkGame(dragon),
  duel: () => checkGame(duel),
  dungeon: () => checkGame(dungeon),
})) {
  const [seconds, { runs, steps }] = await timed(check);
  rows.push([name, figure(seconds), String(runs), steps.toLocaleString('en-US')]);
}
printTable(rows);
