// A store that lasts as long as the process, for tests and for games that need not survive a restart.
import type { Peers, Store, Summary } from './store.js';

/**
 * Makes a store that keeps its matches in memory. It can be closed and then given to another host, as a file could.
 *
 * @example
 * ```ts
 * import { dragon } from 'rollstep/dragon';
 * import { createHost, memoryStore } from 'rollstep/host';
 *
 * const host = await createHost({ games: [dragon], store: memoryStore() });
 * await host.close();
 * ```
 */
export function memoryStore(): Store {
  const matches = new Map<string, { readonly entries: string[]; summary: Summary | undefined }>();
  const idsWhere = (test: (summary: Summary) => boolean): string[] =>
    [...matches].filter(([, { summary }]) => summary && test(summary)).map(([id]) => id);
  return {
    isShared: false,
    async open(_peers: Peers) {},
    async append(rows) {
      const { match: id, revision } = rows[0]!;
      const match = matches.get(id) ?? { entries: [], summary: undefined };
      if (revision < match.entries.length) return false;
      for (const { entry, summary } of rows) {
        match.entries.push(entry);
        match.summary = summary ?? match.summary;
      }
      matches.set(id, match);
      return true;
    },
    read: async (match, from) => matches.get(match)?.entries.slice(from) ?? [],
    revisions: async (ids) =>
      new Map(ids.filter((id) => matches.has(id)).map((id) => [id, matches.get(id)!.entries.length - 1])),
    list: async (game, limit) =>
      idsWhere((summary) => summary.game === game && summary.listing !== null)
        .reverse()
        .slice(0, limit)
        .map((id) => matches.get(id)!.summary!.listing!),
    due: async (time) => idsWhere(({ wakeAt }) => wakeAt !== null && wakeAt <= time),
    countUnfinished: async () => idsWhere(({ status }) => status !== 'over').length,
    announce() {},
    async close() {},
  };
}
