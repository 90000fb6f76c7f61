// Keeps a socket to one table open. It passes the host's frames on in order and without gaps, and when it cannot, it
// connects again, which begins with a whole snapshot.
import { type ClientFrame, type HostFrame, readHostFrame, writeClientFrame } from '../protocol.js';

/** The part of a WebSocket that the client uses. */
export interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'open' | 'close' | 'error' | 'message', listener: (event: object) => void): void;
}

/** The global `WebSocket`, or the class of that name from `ws`. */
export type SocketClass = new (url: string) => Socket;

/** What a link tells its table. */
interface LinkEvents {
  readonly onFrame: (frame: HostFrame) => void;
  readonly onLost: () => void;
}

/** The wait before connecting again doubles from the first of these to the second, in milliseconds. */
const [FIRST_RETRY, LAST_RETRY] = [50, 4000];

/**
 * After a frame, a quiet link sends a ping this soon, since a lost frame shows only by the number of the next. Later
 * pings come less often, down to one in `LAST_PING` milliseconds.
 */
const [FIRST_PING, LAST_PING] = [1000, 8000];

/** A socket is given up if the host has not answered within this many milliseconds, which doubles with each failure. */
const [FIRST_PATIENCE, LAST_PATIENCE] = [2000, 10_000];

/** One table's connection, through any number of sockets. */
export class Link {
  private socket: Socket | undefined = undefined;
  /** The number of the frame that is expected next. */
  private next = 0;
  private failures = 0;
  private quietFor = FIRST_PING;
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;

  constructor(
    private readonly createSocket: () => Socket,
    private readonly token: string | undefined,
    private readonly events: LinkEvents,
  ) {
    this.connect();
  }

  /** Sends a frame if there is a socket. A frame may be lost, so the caller must be ready to send it again. */
  send(frame: ClientFrame): void {
    try {
      this.socket?.send(writeClientFrame(frame));
    } catch {
      // The socket is closing, and its `close` event follows.
    }
  }

  close(): void {
    const { socket } = this;
    clearTimeout(this.timer);
    this.socket = undefined;
    socket?.close();
  }

  private connect(): void {
    const socket = (this.socket = this.createSocket());
    const on = (type: Parameters<Socket['addEventListener']>[0], listener: (event: object) => void): void =>
      socket.addEventListener(type, (event) => this.socket === socket && listener(event));
    this.next = 0;
    on('open', () => this.send({ type: 'open', token: this.token }));
    on('message', (event) => this.receive(String((event as { data: unknown }).data)));
    on('error', () => this.reconnect());
    on('close', () => this.reconnect());
    this.expectAnswer();
  }

  private receive(text: string): void {
    let frame: HostFrame;
    try {
      frame = readHostFrame(text);
    } catch {
      return this.reconnect();
    }
    if (frame.n < this.next) return;
    if (frame.n !== this.next++) return this.reconnect();
    if (!frame.error) this.failures = 0;
    this.quietFor = Object.keys(frame).length > 1 ? FIRST_PING : Math.min(2 * this.quietFor, LAST_PING);
    this.after(this.quietFor, () => {
      this.send({ type: 'ping' });
      this.expectAnswer();
    });
    this.events.onFrame(frame);
  }

  private expectAnswer(): void {
    this.after(Math.min(FIRST_PATIENCE * 2 ** this.failures, LAST_PATIENCE), () => this.reconnect());
  }

  private reconnect(): void {
    this.close();
    // The wait is partly random, so that the clients of a host that restarts do not all return at once.
    const wait = Math.min(FIRST_RETRY * 2 ** this.failures++, LAST_RETRY) * (0.5 + Math.random() / 2);
    this.after(wait, () => this.connect());
    this.events.onLost();
  }

  /** The link has one timer, since it only ever waits for one thing. */
  private after(milliseconds: number, work: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(work, milliseconds);
  }
}
