import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { playThroughKills } from './crashes.js';

it('keeps each acknowledged move exactly once through twenty kills of a host on SQLite', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'rollstep-crashes-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const { stored, acknowledged } = await playThroughKills(join(folder, 'matches.db'), 1);
  expect(stored).toEqual(acknowledged);
});
