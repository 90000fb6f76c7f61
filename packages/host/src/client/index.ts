// `rollstep/client`: plays at a host's tables from a browser or from Node. It imports none of a game's code.
export { HostError, type Listing, type Ticket } from '../protocol.js';
export { type Client, type ConnectOptions, connect } from './connect.js';
export type { Snapshot, Table } from './table.js';
