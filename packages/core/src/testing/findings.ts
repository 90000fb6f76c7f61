import type { Path } from '../json/json.js';

const MAX_WARNINGS = 10;

/** What the laws have to say of games that pass. */
export interface Findings {
  /** Notes that a secret held something, and was to be kept from this viewer. */
  kept(secret: Path, viewer: number | null): void;
  /** Notes that the viewer observed the same in two games that differ in this secret. */
  checked(secret: Path, viewer: number | null): void;
  /** Of warnings that differ only in their indices, the first is kept. */
  warn(warning: string): void;
  summary(): { unchecked: string[]; warnings: string[] };
}

export function createFindings(): Findings {
  const kept = new Map<string, string>();
  const checked = new Set<string>();
  const warnings = new Map<string, string>();
  return {
    kept: (secret, viewer) => void kept.set(`${viewer} ${secret.join('.')}`, secret.join('.')),
    checked: (secret, viewer) => void checked.add(`${viewer} ${secret.join('.')}`),
    warn(warning) {
      const kind = warning.replace(/\[\d+\]/g, '');
      if (!warnings.has(kind) && warnings.size < MAX_WARNINGS) warnings.set(kind, warning);
    },
    summary: () => ({
      unchecked: [...new Set([...kept].filter(([key]) => !checked.has(key)).map(([, secret]) => secret))].sort(),
      warnings: [...warnings.values()],
    }),
  };
}
