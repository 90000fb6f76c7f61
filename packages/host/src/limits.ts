// How much a host lets one client do, and the token buckets that count it.
import { HostError } from './protocol.js';

/** The limits on clients. Each rate allows a burst of three seconds' worth. */
export interface Limits {
  /** Messages a second on one socket. The default is 100. */
  readonly messagesPerSecond?: number | undefined;
  /** HTTP requests and new sockets a second from one address. The default is 500. */
  readonly requestsPerSecond?: number | undefined;
  /** New matches a second from one address. The default is 100. */
  readonly matchesPerSecond?: number | undefined;
  /** Unfinished matches in the store. The default is 10,000. */
  readonly matches?: number | undefined;
}

/** `Limits` with every member filled in. */
export type SetLimits = Readonly<Record<keyof Limits, number>>;

const DEFAULTS: SetLimits = { messagesPerSecond: 100, requestsPerSecond: 500, matchesPerSecond: 100, matches: 10_000 };

const BURST_SECONDS = 3;

/** Fills in the default limits. With `false`, there are none. */
export function limitsOf(given: Limits | false = {}): SetLimits {
  const entries = Object.entries(DEFAULTS).map(([name, usual]) => [
    name,
    given === false ? Infinity : (given[name as keyof Limits] ?? usual),
  ]);
  return Object.fromEntries(entries) as SetLimits;
}

/** A token bucket, which allows so many events a second on average. */
export class Rate {
  private spent = 0;
  private countedAt = 0;

  constructor(private readonly perSecond: number) {}

  /** Counts an event, and returns false if it is one too many. */
  allows(now: number, cost = 1): boolean {
    if (this.perSecond === Infinity) return true;
    this.spent = Math.max(0, this.spent - ((now - this.countedAt) * this.perSecond) / 1000);
    this.countedAt = now;
    if (this.spent + cost > Math.max(cost, BURST_SECONDS * this.perSecond)) return false;
    this.spent += cost;
    return true;
  }
}

/** A `Rate` for each address. */
export class RateByAddress {
  private readonly rates = new Map<string | undefined, Rate>();
  private clearedAt = 0;

  constructor(
    private readonly perSecond: number,
    private readonly what: string,
  ) {}

  /** Counts an event, and throws `too-frequent` if it is one too many. */
  count(address: string | undefined, now: number): void {
    // Forgetting everyone now and then keeps the map small, at the price of one more burst a minute.
    if (now > this.clearedAt + 60_000) {
      this.rates.clear();
      this.clearedAt = now;
    }
    if (!this.rates.has(address)) this.rates.set(address, new Rate(this.perSecond));
    if (!this.rates.get(address)!.allows(now))
      throw new HostError('too-frequent', `One address may make ${this.perSecond} ${this.what} a second.`);
  }
}
