// How the hosts of one Postgres database hear of each other, through LISTEN and NOTIFY on a connection of its own.
// Whatever is sent while either end is disconnected is lost, so hosts also poll.
import { randomUUID } from 'node:crypto';
import type { Client } from 'pg';
import type { Peers } from './store.js';

/** News of an append, or what a host passed to `announce`. */
type Notice = { readonly match: string; readonly revision: number } | { readonly message: string };

const CHANNEL = 'rollstep';

/** Postgres refuses a longer payload. */
const MAX_PAYLOAD_BYTES = 7999;

/** A lost connection is tried again after this many milliseconds. */
const RECONNECT_AFTER = 250;

/** One host's end of the channel. */
export class Channel {
  private readonly id = randomUUID();
  /** The connection, from when it starts connecting until it is lost. */
  private client: Client | undefined = undefined;
  private isListening = false;
  private outbox: string[] = [];
  private sending: Promise<void> | undefined = undefined;
  private sent = 0;
  private retry: NodeJS.Timeout | undefined = undefined;
  private isClosed = false;

  constructor(
    private readonly createClient: () => Client,
    private readonly peers: Peers,
  ) {}

  /** Connects and listens. If that fails, or the connection is lost later, it keeps trying until it is closed. */
  async listen(): Promise<void> {
    const client = (this.client = this.createClient());
    client.on('error', () => this.reconnect(client));
    client.on('notification', ({ payload = '' }) => this.receive(payload));
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      this.isListening = this.client === client;
    } catch (thrown) {
      this.reconnect(client);
      throw thrown;
    }
  }

  /** Sends a notice to the other hosts. Those that arrive do so in order. */
  send(notice: Notice): void {
    // Postgres merges equal payloads in one transaction, and the serial number keeps them apart.
    const payload = JSON.stringify([this.id, this.sent++, notice]);
    if (!this.isListening || Buffer.byteLength(payload) > MAX_PAYLOAD_BYTES) return;
    this.outbox.push(payload);
    this.sending ??= this.drain();
  }

  /** Sends what is waiting, and disconnects. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.retry);
    await this.sending;
    this.isListening = false;
    await this.client?.end();
  }

  private async drain(): Promise<void> {
    // The notices that are sent together go in one query.
    await Promise.resolve();
    while (this.isListening && this.outbox.length > 0) {
      const client = this.client!;
      await client
        .query(`SELECT count(pg_notify('${CHANNEL}', payload)) FROM unnest($1::text[]) AS payload`, [
          this.outbox.splice(0),
        ])
        .catch(() => this.reconnect(client));
    }
    this.sending = undefined;
  }

  private receive(payload: string): void {
    try {
      const [sender, , notice] = JSON.parse(payload) as [string, number, Notice];
      if (sender === this.id || this.isClosed) return;
      if ('message' in notice) this.peers.onAnnounce(notice.message);
      else this.peers.onAppend(notice.match, notice.revision);
    } catch {
      // Any user of the database can notify this channel, so a payload that no host wrote is ignored.
    }
  }

  private reconnect(lost: Client): void {
    if (this.client !== lost) return;
    this.client = undefined;
    this.isListening = false;
    this.outbox = [];
    void lost.end();
    if (!this.isClosed) this.retry = setTimeout(() => void this.listen().catch(() => undefined), RECONNECT_AFTER);
  }
}
