import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { play, viewTimeline } from 'rollstep/replay';
import { expect, it } from 'vitest';
import deckBuilder from '../deck-builder/index.js';
import version1 from '../deck-builder/v1.js';
import { fakeClock, host, newFolder } from './testing/host.js';
import { inSquall, nextMove, playUntil, store } from './testing/matches.js';

const match = playUntil(deckBuilder, 1, ({ length }) => length === 10);
const LOG = 'v2-from-0.jsonl';
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));
const contents = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]);

it.each([
  ['a torn last line', (text) => `${text}{"seat":0,"acti`],
  ['zeros after the last line', (text) => `${text}\0\0\0\0`],
  ['no end to the last line', (text) => text.trimEnd()],
  ['a byte-order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('goes on from a log with %s, and can read it again', async (_, change) => {
  const folder = newFolder();
  const id = store(folder, match);
  edit(join(folder, id, LOG), change);
  const { seat, action } = nextMove(match, 1);
  const first = await host(deckBuilder, { folder });
  expect(await first.act(id, seat, action)).toMatchObject({ status: 200, step: 11 });
  await first.close();

  const { view } = await (await host(deckBuilder, { folder })).show(id, seat);
  expect(view).toEqual(deckBuilder.view(play(match, action, { seat }).match.state, seat));
});

it.each([
  ['a garbled line', (path) => edit(join(path, LOG), (text) => text.replace('\n', '\n?')), /line 2/i],
  ['a garbled last line that was written whole', (path) => edit(join(path, LOG), (text) => `${text}{\n`), /line 12/i],
  ['an empty log', (path) => edit(join(path, LOG), () => ''), /empty/],
  ['no log', (path) => rmSync(join(path, LOG)), /no log/],
  ['a lost earlier log', (path) => renameSync(join(path, LOG), join(path, 'v2-from-7.jsonl')), /steps are lost/],
  ['garbled seats', (path) => edit(join(path, 'seats.json'), () => '[1'), /seats\.json/],
])('reports a match with %s, keeps its files for good, and serves the others', async (_, damage, cause) => {
  const wait = fakeClock();
  const folder = newFolder();
  const [bad, good] = [store(folder, match), store(folder, match)];
  damage(join(folder, bad));
  const before = contents(join(folder, bad));
  const { show, reports } = await host(deckBuilder, { folder, idleSeconds: 10 });
  expect(reports).toEqual([expect.stringMatching(cause)]);
  expect(await show(bad, 0)).toMatchObject({ status: 503, error: { code: 'damaged' } });
  expect(await show(good, 0)).toMatchObject({ status: 200, step: 10 });
  wait(20);
  expect(readdirSync(folder)).toEqual([bad]);
  expect(contents(join(folder, bad))).toEqual(before);
});

it('does not acknowledge or play an action that it cannot store', async () => {
  const folder = newFolder();
  const id = store(folder, match);
  const { act, show, reports } = await host(deckBuilder, { folder });
  rmSync(join(folder, id, LOG));
  const { seat, action } = nextMove(match, 1);
  expect(await act(id, seat, action)).toEqual({
    status: 500,
    error: { code: 'failed', message: 'The server failed.' },
  });
  expect(reports).toMatchObject([{ code: 'ENOENT' }]);
  expect((await show(id, seat)).step).toBe(10);
});

it('clears away a half-made match, and nothing that is not its own', async () => {
  const folder = newFolder();
  const id = store(folder, match);
  renameSync(join(folder, id), join(folder, `${id}.scratch`));
  mkdirSync(join(folder, 'notes.scratch'));
  expect((await host(deckBuilder, { folder })).reports).toEqual([]);
  expect(readdirSync(folder)).toEqual(['notes.scratch']);
});

it('upgrades a match in mid-squall, and keeps its tokens, step numbers and history', async () => {
  const folder = newFolder();
  const old = inSquall(version1);
  const [low, high] = old.game.actors(old.state);
  const id = store(folder, old);
  const options = { folder, earlier: [version1] };
  const first = await host(deckBuilder, options);
  const { actions, ...position } = await first.show(id, high);
  expect(position).toMatchObject({ version: 2, step: old.length, actors: [low, high] });
  expect(position.view).toEqual(old.game.view(old.state, high));
  expect((await first.act(id, high, actions[0])).step).toBe(old.length + 1);
  await first.close();

  const second = await host(deckBuilder, options);
  const steps = await second.history(id, high);
  expect(steps.slice(0, -1)).toEqual(viewTimeline(old, high).map((moment) => ({ ...moment, version: 1 })));
  expect(steps.at(-1)).toMatchObject({ step: old.length + 1, version: 2, seat: high, action: actions[0] });
  for (let from = 0; from <= steps.length; from++)
    expect(await second.history(id, high, from)).toEqual(steps.slice(from));
  expect(readdirSync(join(folder, id))).toEqual(['seats.json', 'v1-from-0.jsonl', `v2-from-${old.length}.jsonl`]);
});

it.each([
  ['without its old rules', version1, deckBuilder, []],
  ['under older rules', deckBuilder, version1, [deckBuilder]],
])('leaves a match as it is %s', async (_, played, hosted, earlier) => {
  const folder = newFolder();
  const id = store(folder, inSquall(played));
  const before = contents(join(folder, id));
  const { show, reports } = await host(hosted, { folder, earlier });
  expect((await show(id, 0)).status).toBe(503);
  expect(reports).toEqual([expect.stringMatching(/version/)]);
  expect(contents(join(folder, id))).toEqual(before);
});
