// The host's end of one table's socket. It checks each frame, runs the commands in the match's room, and keeps the client's
// snapshot up to date with differences.
import type { WebSocket } from 'ws';
import * as z from 'zod/mini';
import * as decisions from './decisions.js';
import { Rate } from './limits.js';
import { hashOf, type Lobby, seatOf } from './lobby.js';
import { diff } from './patch.js';
import {
  type ClientFrame,
  type Command,
  type HistoryPage,
  HostError,
  type HostFrame,
  type Refusal,
  type Reply,
  readClientFrame,
  type SeenMatch,
  writeHostFrame,
} from './protocol.js';
import type { Room, Watcher } from './room.js';

/** A client is dropped once this many bytes are waiting to be sent to it. It can connect again. */
const MAX_UNSENT_BYTES = 2 ** 20;

/** A client may have this many commands waiting in the room, whatever its rate. */
const MAX_WAITING = 100;

/** A page of history counts as this many messages, since the host must play its steps again. */
const HISTORY_COST = 5;

const MAX_ID_LENGTH = 64;

const id = z.string().check(z.maxLength(MAX_ID_LENGTH));
const count = z.int().check(z.minimum(0));
const FRAME = z.discriminatedUnion('type', [
  z.object({ type: z.literal('undo'), id, revision: count }),
  z.object({ type: z.literal('history'), id, from: count }),
  z.object({ type: z.enum(['leave', 'rematch', 'addBots']), id }),
  z.object({ type: z.literal('open'), token: z.optional(z.string()) }),
  z.object({ type: z.literal('ping') }),
]);

const MALFORMED: Refusal = { code: 'malformed', message: 'That is not a message that this host understands.' };

/** Turns an error into what a client is told. */
export const refusalOf = ({ code, message }: Refusal): Refusal => ({ code, message });

/** One client at one table. */
export class Connection implements Watcher {
  seat: number | null = null;
  /** Whether the client has shown a sign of life since the host last looked. */
  isAlive = true;

  private room: Room | undefined = undefined;
  private tokenHash: string | undefined = undefined;
  private hasOpened = false;
  private frames = 0;
  private waiting = 0;
  /** The snapshot that the client holds. */
  private sent: SeenMatch | undefined = undefined;
  /** A reply that is to go out in the same frame as the change that it acknowledges. */
  private acknowledgement: Reply | undefined = undefined;
  private readonly rate: Rate;

  constructor(
    private readonly socket: WebSocket,
    private readonly lobby: Lobby,
    private readonly match: string,
    private readonly messagesPerSecond: number,
  ) {
    this.rate = new Rate(messagesPerSecond);
    socket.on('message', (data: Buffer) => this.receive(data.toString()));
    socket.on('pong', () => (this.isAlive = true));
    // `ws` has already closed the socket with the code that names the cause, such as 1009 for a frame that is too large.
    socket.on('error', () => undefined);
    socket.on('close', () => this.room && lobby.setWatching(this.room, this, false));
  }

  /** Drops a client that has been silent since the last call or has not opened its table, and asks any other for a sign of life. */
  checkAlive(): void {
    if (!this.isAlive) return this.socket.terminate();
    this.isAlive = false;
    if (this.hasOpened) this.socket.ping();
  }

  update(): void {
    const room = this.room!;
    if (this.seat !== null && room.ledger.seats[this.seat]!.tokenHash !== this.tokenHash)
      return this.dismiss(new HostError('wrong-token', 'This seat has been given up.'));
    const seen = room.seenBy(this.seat);
    const reply = this.acknowledgement;
    this.acknowledgement = undefined;
    const patch = this.sent && diff(this.sent, seen);
    if (!this.sent) this.send({ snapshot: seen });
    else if (patch || reply) this.send({ patch, reply });
    this.sent = seen;
  }

  dismiss(reason: HostError): void {
    // A command that has been stored must not look refused, even if its result cannot be shown.
    if (this.acknowledgement) this.send({ reply: this.acknowledgement });
    this.acknowledgement = undefined;
    this.send({ error: refusalOf(reason) });
    this.socket.close();
    if (this.room) this.lobby.setWatching(this.room, this, false);
  }

  private send(frame: Omit<HostFrame, 'n'>): void {
    const { socket } = this;
    if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
    else socket.send(writeHostFrame({ n: this.frames++, ...frame }));
  }

  private receive(text: string): void {
    const frame = parseFrame(text);
    const refuse = (error: Refusal): void =>
      this.send(frame && 'id' in frame ? { reply: { id: frame.id, error } } : { error });
    if (
      !this.rate.allows(this.lobby.services.now(), frame?.type === 'history' ? HISTORY_COST : 1) ||
      this.waiting >= MAX_WAITING
    )
      return refuse({
        code: 'too-frequent',
        message: `A table may send ${this.messagesPerSecond} messages a second, and have ${MAX_WAITING} unanswered.`,
      });
    if (!frame) return refuse(MALFORMED);
    if (frame.type === 'open') return void this.open(frame.token);
    if (!this.room) return refuse({ code: 'malformed', message: 'The first message must open the table.' });
    this.isAlive = true;
    if (frame.type === 'ping') this.send({});
    else void this.answer(this.room, frame);
  }

  private async open(token: string | undefined): Promise<void> {
    if (this.hasOpened) return;
    this.hasOpened = this.isAlive = true;
    try {
      await this.lobby.inRoom(this.match, (room) => {
        this.tokenHash = token === undefined ? undefined : hashOf(token);
        this.seat = this.tokenHash === undefined ? null : seatOf(room.ledger, this.tokenHash);
        if (this.socket.readyState !== this.socket.OPEN) return;
        this.room = room;
        this.lobby.setWatching(room, this, true);
        if (this.seat === null) this.update();
      });
    } catch (thrown) {
      this.dismiss(thrown as HostError);
    }
  }

  private async answer(room: Room, command: Command & { readonly id: string }): Promise<void> {
    const reply = { id: command.id };
    let isAcknowledged = false;
    const acknowledge = (): void => {
      isAcknowledged = true;
      this.acknowledgement = reply;
    };
    this.waiting++;
    try {
      const value = await room.run(
        () => this.carryOut(room, command, acknowledge),
        'revision' in command ? command.revision : Infinity,
      );
      if (!isAcknowledged) this.send({ reply: { ...reply, value } });
    } catch (thrown) {
      this.send({ reply: { ...reply, error: refusalOf(thrown as HostError) } });
    } finally {
      this.waiting--;
    }
  }

  private carryOut(room: Room, command: Command & { readonly id: string }, acknowledge: () => void): unknown {
    const { ledger } = room;
    const { time } = this.lobby.services;
    if (command.type === 'history') {
      const steps = ledger.isFull ? ledger.history(this.seat, command.from).map(({ moment }) => moment) : [];
      return {
        steps,
        more: steps.length > 0 && command.from + steps.length <= ledger.step,
        undos: ledger.undos,
      } satisfies HistoryPage;
    }
    if (this.tokenHash === undefined)
      throw new HostError('no-token', 'A spectator can only watch. Join the match to get a ticket.');
    // The seat is looked up each time that a command is decided, since another host may have let it go meanwhile.
    const ownSeat = (): number => seatOf(ledger, this.tokenHash!);
    if (command.type === 'rematch') return this.lobby.rematch(room, ownSeat());
    return room.change(() => {
      const seat = ownSeat();
      if (command.type === 'play' || command.type === 'undo') {
        if (ledger.hasDone(seat, command.id)) return undefined;
        if (command.type === 'undo') return decisions.takeBack(ledger, seat, command.revision, command.id);
        return decisions.move(
          ledger,
          { seat, action: command.action, revision: command.revision, id: command.id },
          time,
        );
      }
      return command.type === 'leave' ? decisions.leave(ledger, seat) : decisions.addBots(ledger, time);
    }, acknowledge);
  }
}

function parseFrame(text: string): ClientFrame | undefined {
  try {
    const frame = readClientFrame(text) as ClientFrame;
    if (frame.type !== 'play') return FRAME.safeParse(frame).data;
    // Nearly every frame is a move, so its two members are checked by hand, for speed. The game checks the action.
    const hasId = typeof frame.id === 'string' && frame.id.length <= MAX_ID_LENGTH;
    return hasId && Number.isSafeInteger(frame.revision) && frame.revision >= 0 ? frame : undefined;
  } catch {
    return undefined;
  }
}
