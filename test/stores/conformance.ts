// What every store must do, as packages/host/src/stores/store.ts promises it.
import { expect, it, onTestFinished } from 'vitest';

export const range = (length) => Array.from({ length }, (_, at) => at);

export const row = (match, revision, entry = `"${match}${revision}"`) => ({ match, revision, entry });

export const withSummary = (match, revision, changes = {}) => ({
  ...row(match, revision),
  summary: { game: 'chess', status: 'playing', listing: null, wakeAt: null, ...changes },
});

/** Opens a store for the rest of the test. */
export async function opened(store, peers = {}) {
  await store.open({ onAppend() {}, onAnnounce() {}, ...peers });
  onTestFinished(() => store.close());
  return store;
}

/** Declares the tests. `newPlace` makes an empty place for matches, and returns a function that makes a store there. */
export function conformance(newPlace) {
  const newStore = async () => opened((await newPlace())());

  it('starts empty', async () => {
    const store = await newStore();
    for (const id of ['a', '', "'; --", 'a\0b', '\ud800']) {
      expect(await store.read(id, 0)).toEqual([]);
      expect(await store.revisions([id])).toEqual(new Map());
    }
    expect([await store.list('chess', 9), await store.due(9), await store.countUnfinished()]).toEqual([[], [], 0]);
  });

  it('reads a match in order, from any revision', async () => {
    const store = await newStore();
    expect(await store.append(range(250).map((at) => row('a', at)))).toBe(true);
    await store.append([row('b', 0)]);
    expect(await store.read('a', 0)).toEqual(range(250).map((at) => `"a${at}"`));
    expect(await store.read('a', 248)).toEqual(['"a248"', '"a249"']);
    expect(await store.read('a', 250)).toEqual([]);
    expect(Object.fromEntries(await store.revisions(['a', 'b', 'c']))).toEqual({ a: 249, b: 0 });
    expect(await store.revisions([])).toEqual(new Map());
  });

  it('returns entries and listings to the letter', async () => {
    const store = await newStore();
    const texts = [
      ' {"b": 1.0, "a": 1e400}',
      'null',
      '7',
      JSON.stringify('\0 \ud800 \\ \' " é 🎲'),
      `"${'x'.repeat(2e6)}"`,
    ];
    const id = '{"é", \\ 🎲}';
    for (const [at, text] of texts.entries()) {
      expect(await store.append([{ ...withSummary(id, at, { listing: text }), entry: text }])).toBe(true);
      expect(await store.list('chess', 1)).toEqual([text]);
    }
    expect(await store.read(id, 0)).toEqual(texts);
  });

  it('stores nothing of an append whose first revision is taken', async () => {
    const store = await newStore();
    await store.append([withSummary('a', 0)]);
    expect(await store.append([row('a', 0, '1'), withSummary('a', 1, { status: 'over' })])).toBe(false);
    expect([await store.read('a', 0), await store.countUnfinished()]).toEqual([['"a0"'], 1]);
  });

  it('lets one of two appends win, and stores the others that come with them', async () => {
    const store = await newStore();
    await store.append([row('old', 0)]);
    const rows = [row('a', 0), row('b', 0, '1'), row('old', 0, '1'), row('b', 0, '2'), row('a', 1), row('c', 0)];
    expect(await Promise.all(rows.map((one) => store.append([one])))).toEqual([true, true, false, false, true, true]);
    expect(await Promise.all(['a', 'b', 'c', 'old'].map((id) => store.read(id, 0)))).toEqual([
      ['"a0"', '"a1"'],
      ['1'],
      ['"c0"'],
      ['"old0"'],
    ]);
  });

  it('lists the newest matches of a game first, however they changed since', async () => {
    const store = await newStore();
    await Promise.all(['c', 'a', 'd', 'b'].map((id) => store.append([withSummary(id, 0, { listing: id })])));
    await store.append([withSummary('e', 0, { game: 'go', listing: 'e' })]);
    await store.append([withSummary('c', 1, { listing: 'C' })]);
    await store.append([withSummary('d', 1)]);
    await store.append([row('a', 1)]);
    expect(await store.list('chess', 9)).toEqual(['b', 'a', 'C']);
    expect(await store.list('chess', 2)).toEqual(['b', 'a']);
  });

  it('finds the matches that are due or unfinished, by their latest summaries', async () => {
    const store = await newStore();
    const noon = Date.UTC(2030, 0, 1, 12);
    await store.append([withSummary('bot', 0, { wakeAt: 0 })]);
    await store.append([withSummary('noon', 0, { wakeAt: noon }), row('noon', 1)]);
    await store.append([withSummary('far', 0, { wakeAt: 1e30 })]);
    await store.append([withSummary('waiting', 0, { status: 'waiting' })]);
    await store.append([withSummary('over', 0, { wakeAt: 0 }), withSummary('over', 1, { status: 'over' })]);
    expect(await store.due(noon - 1)).toEqual(['bot']);
    expect((await store.due(noon)).toSorted()).toEqual(['bot', 'noon']);
    expect(await store.countUnfinished()).toBe(4);
  });

  it('finishes its appends as it closes, and the next store finds them', async () => {
    const storeThere = await newPlace();
    const first = await opened(storeThere());
    const appended = Promise.all(range(3).map((at) => first.append([withSummary('a', at, { wakeAt: 5 })])));
    await first.close();
    first.announce('late');
    const second = await opened(storeThere());
    expect([await second.read('a', 0), await second.due(5)]).toEqual([['"a0"', '"a1"', '"a2"'], ['a']]);
    expect(await appended).toEqual([true, true, true]);
  });
}

/** Declares what a store on a database must do besides, since a database can refuse a row. */
export function databaseConformance(newPlace) {
  conformance(newPlace);

  it('rejects the whole of a bad append, and no other', async () => {
    const store = await opened((await newPlace())());
    const appends = range(9).map((at) => [withSummary(`m${at}`, 0)]);
    appends[2].push(row('m2', 1, null));
    appends[7].push(withSummary('m7', 1, { game: null }));
    const results = await Promise.all(appends.map((rows) => store.append(rows).catch(() => 'rejected')));
    expect(results).toEqual(range(9).map((at) => (at === 2 || at === 7 ? 'rejected' : true)));
    expect([await store.read('m2', 0), await store.read('m7', 0), await store.countUnfinished()]).toEqual([[], [], 7]);
  });
}
