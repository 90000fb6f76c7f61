import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { equilibrium } from 'rollstep/analysis';
import type { Plugin } from 'vite';
import liarsDice from './src/games/liars-dice.js';

const STRATEGY = new URL('generated/liars-dice.json', import.meta.url);
const RULES = ['../liars-dice.ts', 'src/games/liars-dice.ts'].map((path) => new URL(path, import.meta.url));

const changedAt = (file: URL): number => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Solves Liar's Dice before the page is built or served, so that a visitor only downloads the strategy. */
export function solveBot(): Plugin {
  return {
    name: 'solve-bot',
    buildStart() {
      if (RULES.every((rules) => changedAt(rules) < changedAt(STRATEGY))) return;
      this.info('Solving Liar’s Dice, which takes a few seconds the first time.');
      const { converged, strategy } = equilibrium(liarsDice.game);
      if (!converged) this.error('Liar’s Dice was not solved, and the page calls its bot solved.');
      mkdirSync(new URL('.', STRATEGY), { recursive: true });
      writeFileSync(STRATEGY, JSON.stringify(strategy()));
    },
  };
}
