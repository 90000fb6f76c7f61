// `rollstep/host`: a server that keeps matches durably, and serves them to `rollstep/client`. It runs on Node.
export { createHost, type Host, type HostOptions } from './host.js';
export { memoryStore } from './stores/memory.js';
export { postgresStore } from './stores/postgres.js';
export { sqliteStore } from './stores/sqlite.js';
export type { Store } from './stores/store.js';
