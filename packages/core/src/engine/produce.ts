import { Immer } from 'immer';
import { type ChangedKeys, copy, deepFreeze, shareUnchanged } from '../json/copy.js';

/** What immer notes about one draft. These names are not its public API, so a build of immer may lack them. */
interface DraftNotes {
  readonly scope_?: { readonly drafts_?: readonly DraftNotes[] };
  readonly parent_?: DraftNotes;
  readonly key_: PropertyKey;
  readonly base_: object;
  readonly copy_: object;
  readonly modified_: boolean;
  readonly assigned_?: ReadonlyMap<PropertyKey, boolean>;
  readonly allIndicesReassigned_?: boolean;
}

const NOTES = Symbol.for('immer-state');

const SHORT = 8;

const NO_ITEMS: unknown[] = [];

// Freezing is left to `deepFreeze`: immer skips class instances, and freezes nothing inside an app's own `produce`.
const immer = new Immer({ autoFreeze: false });

/** The deeply frozen state that `change` makes of a draft. It shares what did not change. */
export function produceFrozen(state: unknown, change: (draft: unknown) => void): unknown {
  if (arrayMethodsAreOn()) {
    const next = copy(state);
    change(next);
    return deepFreeze(shareUnchanged(state, next));
  }
  let drafts: readonly DraftNotes[] | undefined;
  const next = immer.produce(state, (draft: { [NOTES]?: DraftNotes } | undefined) => {
    drafts = draft?.[NOTES]?.scope_?.drafts_;
    change(draft);
  });
  return deepFreeze(next, drafts && changedKeys(drafts));
}

/**
 * Whether the app has called immer's `enableArrayMethods`, which holds for every user of that copy of immer. The
 * methods of an array draft then hand out items that are not drafts, so a rule that changes one would fail.
 */
function arrayMethodsAreOn(): boolean {
  return immer.createDraft(NO_ITEMS).concat !== NO_ITEMS.concat;
}

/**
 * Where each long array changed, since looking through one costs more than the rest of a step. A draft that is
 * left out is looked through whole, which is slower and as safe.
 */
function changedKeys(drafts: readonly DraftNotes[]): ChangedKeys | undefined {
  let changed: Map<unknown, PropertyKey[]> | undefined;
  // A parent is listed before its children.
  for (const draft of drafts) {
    if (!draft.modified_) continue;
    if (draft.parent_) changed?.get(draft.parent_.copy_)?.push(draft.key_);
    if (!(Array.isArray(draft.base_) && draft.base_.length > SHORT)) continue;
    if (!draft.assigned_ || draft.allIndicesReassigned_ || !Object.isFrozen(draft.base_)) continue;
    const keys: PropertyKey[] = [];
    for (const key of draft.assigned_.keys()) keys.push(key);
    (changed ??= new Map()).set(draft.copy_, keys);
  }
  return changed;
}
