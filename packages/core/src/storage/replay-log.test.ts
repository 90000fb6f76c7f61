import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { playOut } from '../../../../test/play-out.js';
import { variant } from '../../../../test/variant.js';
import { dragon } from '../games/dragon/index.js';
import { duel } from '../games/duel/index.js';
import { dungeon } from '../games/dungeon/index.js';
import { createRng } from '../index.js';
import { LOG_LIMITS, replay, timeline, verify, writeLog } from '../replay.js';

const forms = [{ compact: false }, { compact: true }];
const match = playOut(dragon, 7);
const rng = createRng(7);
const linesOf = (log) =>
  log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const logOf = (lines) => `${lines.map((line) => JSON.stringify(line)).join('\n')}\n`;
const edited = (log, edit) => {
  const lines = linesOf(log);
  edit(lines);
  return logOf(lines);
};

// These files were stored with format 1, and must replay in every later release.
describe.each(['full', 'compact'])('the golden %s log', (form) => {
  it.each([
    ['dragon', 11, 'won'],
    ['dungeon', 74, 'escaped'],
    ['duel', 13, 'won'],
  ])('of %s replays to its end', (id, length, result) => {
    const text = readFileSync(new URL(`../../../../test/golden/${id}-${form}.jsonl`, import.meta.url), 'utf8');
    const replayed = replay([dragon, dungeon, duel], text);
    expect(replayed).toMatchObject({ ok: true, match: { length } });
    expect(replayed.match.game.outcome(replayed.match.state).result).toBe(result);
    expect(writeLog(replayed.match, { compact: form === 'compact' })).toBe(text);
  });
});

describe('a planted rule change', () => {
  const onClaw = (change) =>
    variant(dragon, ({ apply }) => ({
      apply: (state, action, turn) => apply(state, action, { ...turn, ...change(state, turn) }),
    }));
  const changes = {
    'a higher roll': onClaw((_, { dice }) => ({
      dice: {
        int: (min, max, label) =>
          label === 'claw damage' ? dice.int(min + 1, max + 1, label) : dice.int(min, max, label),
      },
    })),
    'more damage for the same roll': onClaw((state) => ({
      emit: (event) => void (event.move === 'claw' && state.player.health--),
    })),
    'one more draw': onClaw((_, { dice }) => ({
      emit: (event) => void (event.move === 'claw' && dice.int(1, 2, 'bleed')),
    })),
  };
  const clawed = Array.from({ length: 260 }, (_, seed) => playOut(dragon, seed))
    .map((played) => ({
      played,
      claw: [...timeline(played)].find(({ events }) => events.some(({ move }) => move === 'claw')),
    }))
    .filter(({ claw }) => claw)
    .slice(0, 200);

  it.each(Object.keys(changes).flatMap((name) => forms.map((form) => [name, form])))(
    '%s is found at its first step in 200 logs: %j',
    (name, form) => {
      expect(clawed).toHaveLength(200);
      for (const { played, claw } of clawed) {
        expect(replay(changes[name], writeLog(played, form))).toMatchObject({
          error: { code: 'diverged', step: claw.step, line: claw.step + 1 },
          match: { length: claw.step - 1 },
        });
      }
    },
  );

  it('is explained by a full log', () => {
    const { played, claw } = clawed[0];
    const [damage, health] = [claw.events.at(-1).damage, claw.state.player.health];
    expect(Object.values(changes).map((game) => replay(game, writeLog(played)).error.message)).toEqual([
      `step ${claw.step}: draw 'claw damage' was ${damage}, now ${damage + 1}`,
      `step ${claw.step}: state.player.health was ${health}, now ${health - 1}`,
      expect.stringContaining("draw 'bleed' was not made"),
    ]);
  });

  it.each(forms)('in the setup, the outcome or what is legal is found too: %j', (form) => {
    const stepOf = (change) => replay(variant(dragon, change), writeLog(match, form)).error.step;
    expect(stepOf(() => ({ setup: () => ({ player: { health: 11 }, dragon: { health: 20 } }) }))).toBe(0);
    expect(stepOf(({ outcome }) => ({ outcome: (state) => outcome(state) && { result: 'draw', scores: [0.5] } }))).toBe(
      match.length,
    );
    expect(stepOf(() => ({ refuse: () => 'No.' }))).toBe(1);
    expect(stepOf(() => ({ apply: (state) => state.missing.field }))).toBe(1);
  });
});

describe('replay', () => {
  const log = writeLog(match);

  it("takes the config from the log, not from the caller's game", () => {
    const played = playOut(dungeon.configure({ boss: null }), 1, { maxSteps: 20 });
    expect(replay(dungeon.configure({ player: { health: 1 } }), writeLog(played)).match.game.config).toEqual(
      played.game.config,
    );
  });

  it('refuses another game, format or version by name', () => {
    expect(replay(duel, log).error).toMatchObject({
      code: 'other-game',
      message: expect.stringMatching(/"dragon".*"duel"/),
    });
    const future = edited(log, ([header]) => Object.assign(header, { format: 3, more: true }));
    expect(replay(dragon, future).error).toMatchObject({
      code: 'newer-format',
      message: expect.stringContaining('format 3'),
    });

    const second = variant(dragon, () => ({ version: 2 }));
    expect(replay(second, log).error).toMatchObject({
      code: 'other-version',
      message: expect.stringMatching(/version 1.*version 2/),
    });
    expect(replay([second, dragon], log).match.game.version).toBe(1);
    expect(replay(second, log, { anyVersion: true })).toMatchObject({ ok: true, match: { game: { version: 2 } } });
  });

  it.each(forms)('is not troubled by a mark, CRLF, empty lines or the order of keys: %j', (form) => {
    const reversed = (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).toReversed()) : value;
    const saved = `\ufeff\r\n${linesOf(writeLog(match, form))
      .map((line) => JSON.stringify(line, reversed))
      .join('\r\n \r\n')}`;
    const backwards = variant(dragon, ({ setup }) => ({ setup: (context) => reversed('', setup(context)) }));
    expect(verify(backwards, saved, { rng })).toMatchObject({ ok: true, match: { state: match.state } });
  });

  it.each([
    ['invalid-log', 1, ''],
    ['invalid-log', 1, '{"type":"attack"}\n'],
    ['invalid-log', 1, edited(log, ([header]) => delete header.rng.a)],
    ['invalid-config', 1, edited(log, ([header]) => (header.config.player.health = 0))],
    ['invalid-log', 3, edited(log, (lines) => (lines[2].note = 'hi'))],
    ['invalid-log', 3, edited(log, (lines) => delete lines[2].state)],
    ['invalid-log', 3, edited(log, (lines) => (lines[2] = 5))],
    ['invalid-log', 2, log.replace('\n', '\n// a comment\n')],
    ['cut-short', match.length + 1, log.slice(0, -5)],
    ['too-large', 2, log.replace('\n', `\n${'['.repeat(1e6)}\n`)],
    ['too-large', 1, 'x'.repeat(LOG_LIMITS.lineCharacters + 1)],
    ['too-large', 1, 'x'.repeat(LOG_LIMITS.characters + 1)],
    ['too-large', LOG_LIMITS.steps + 2, '1\n'.repeat(LOG_LIMITS.steps + 2)],
  ])('gives %s at line %i', (code, line, text) => {
    expect(replay(dragon, text).error).toEqual({ code, line, message: expect.stringMatching(`^line ${line}: `) });
  });
});

describe.each(forms)('verify %j', (form) => {
  const log = writeLog(match, form);

  it('recomputes the outcome', () => expect(verify(dragon, log, { rng }).outcome).toEqual(dragon.outcome(match.state)));

  it('refuses the log cut at any byte but its final line break', () => {
    for (let length = 0; length < log.length - 1; length++)
      expect(verify(dragon, log.slice(0, length), { rng }).ok).toBe(false);
    expect(verify(dragon, logOf(linesOf(log).slice(0, -1)), { rng }).error.code).toBe('unfinished');
  });

  it('refuses a true log of another seed or config', () => {
    expect(verify(dragon, writeLog(playOut(dragon, 8), form), { rng }).error.code).toBe('other-rng');
    const easy = writeLog(playOut(dragon.configure({ dragon: { health: 1 } }), 7), form);
    expect(verify(dragon, easy, { rng }).error).toMatchObject({
      code: 'other-config',
      message: expect.stringContaining('config.dragon.health is 1'),
    });
  });

  it('refuses the log with any one digit changed, a line dropped or a line added', () => {
    for (const { 0: digit, index } of log.matchAll(/\d/g)) {
      expect(verify(dragon, log.slice(0, index) + ((Number(digit) + 1) % 10) + log.slice(index + 1), { rng }).ok).toBe(
        false,
      );
    }
    expect(
      verify(
        dragon,
        edited(log, (lines) => lines.splice(2, 1)),
        { rng },
      ).ok,
    ).toBe(false);
    expect(
      verify(
        dragon,
        edited(log, (lines) => lines.push(lines.at(-1))),
        { rng },
      ).ok,
    ).toBe(false);
  });
});

it('verify refuses a claimed win', () => {
  const lost = playOut(dragon, 7, { policy: () => ({ type: 'wait' }) });
  const claimed = writeLog(lost).replace('"result":"lost"', '"result":"won"');
  expect(verify(dragon, claimed, { rng }).error.message).toMatch(/the outcome was.*won.*now.*lost/);
});
