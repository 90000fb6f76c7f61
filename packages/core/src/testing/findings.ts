import type { Path } from '../json/json.js';
import { show } from '../json/show.js';
import { nameViewer } from './secrets/observe.js';

const MAX_WARNINGS = 10;

/** What the laws have to say of games that pass. */
export interface Findings {
  /** Notes that a secret held something, and was to be kept from this viewer. */
  kept(secret: Path, viewer: number | null): void;
  /** Notes that the viewer observed the same in two games that differ in this secret. */
  checked(secret: Path, viewer: number | null): void;
  /** Notes that the viewer learnt of this secret from a kind of action, and passed only because `reveals` gave `true`. */
  excused(secret: Path, viewer: number | null, action: string): void;
  /** Of warnings that differ only in their indices, the first is kept. */
  warn(warning: string): void;
  summary(): { unchecked: string[]; warnings: string[] };
}

/** For each secret, some viewers. */
type Notes = Map<Path, Set<number | null>>;

export function createFindings(): Findings {
  const [kept, checked]: [Notes, Notes] = [new Map(), new Map()];
  const warnings = new Map<string, string>();
  const excused: Notes = new Map();
  const excusedActions = new Set<string>();
  return {
    kept: noteIn(kept),
    checked: noteIn(checked),
    excused(secret, viewer, action) {
      noteIn(excused)(secret, viewer);
      excusedActions.add(action);
    },
    warn(warning) {
      const kind = warning.replace(/\[\d+\]/g, '');
      if (!warnings.has(kind) && warnings.size < MAX_WARNINGS) warnings.set(kind, warning);
    },
    summary() {
      const done = new Set(pairsIn(checked).map((pair) => pair.join()));
      const unchecked = [...pairsIn(kept).filter((pair) => !done.has(pair.join())), ...pairsIn(excused)];
      return {
        unchecked: [...new Set(unchecked.map(([secret]) => secret))].sort(),
        warnings: [...warnings.values(), ...(excused.size > 0 ? [excusedWarning(excused, excusedActions)] : [])],
      };
    },
  };
}

function excusedWarning(excused: Notes, actions: ReadonlySet<string>): string {
  const viewers = [...new Set(pairsIn(excused).map(([, viewer]) => viewer))].sort((a, b) => (a ?? -1) - (b ?? -1));
  return (
    `reveals returned true for ${show([...actions].sort())}, so nothing checked who may learn from that. ` +
    `These did learn of a secret: ${viewers.map(nameViewer).join(', ')}. ` +
    'Return the seats that may learn, such as [0], with null for a spectator, and all others are checked.'
  );
}

function noteIn(notes: Notes): Findings['kept'] {
  return (secret, viewer) => {
    if (!notes.has(secret)) notes.set(secret, new Set());
    notes.get(secret)!.add(viewer);
  };
}

/** Each config has paths of its own, so here they go by name. */
function pairsIn(notes: Notes): [secret: string, viewer: number | null][] {
  return [...notes].flatMap(([secret, viewers]) =>
    [...viewers].map((viewer): [string, number | null] => [secret.join('.'), viewer]),
  );
}
