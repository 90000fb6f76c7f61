// `rollstep/script`: games whose rules are written as a generator that asks the players questions.
export { defineScript } from './define-script.js';
export type { Script, ScriptContext, Zone } from './definition.js';
