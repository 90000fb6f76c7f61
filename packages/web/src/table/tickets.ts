// Keeps a player's name and tickets in the browser. A tab's own seat is in its session storage, so that two tabs can hold
// different seats. Each ticket is in local storage too, so that a seat can be taken up again after its tab was closed.
import type { Ticket } from 'rollstep/client';

const NAME = 'rollstep.name';
const tabKey = (match: string): string => `rollstep.ticket.${match}`;
const browserKey = (match: string, seat: number): string => `${tabKey(match)}.${seat}`;

/** Storage may be blocked, full or damaged, and the game then goes on without it. */
function tryStorage<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function readTicket(text: string | null, match: string): Ticket | undefined {
  const ticket = JSON.parse(text ?? 'null') as Ticket | null;
  return ticket?.match === match && /^[\w-]+$/.test(ticket.token) ? ticket : undefined;
}

export const ticketOfTab = (match: string): Ticket | undefined =>
  tryStorage(() => readTicket(sessionStorage.getItem(tabKey(match)), match));

export const ticketOfBrowser = (match: string, seat: number): Ticket | undefined =>
  tryStorage(() => readTicket(localStorage.getItem(browserKey(match, seat)), match));

/** Stores a ticket, and returns whether it will outlast a reload. */
export function keep(ticket: Ticket): boolean {
  tryStorage(() => localStorage.setItem(browserKey(ticket.match, ticket.seat), JSON.stringify(ticket)));
  tryStorage(() => sessionStorage.setItem(tabKey(ticket.match), JSON.stringify(ticket)));
  return ticketOfTab(ticket.match)?.token === ticket.token;
}

export function forget({ match, seat, token }: Ticket): void {
  tryStorage(() => sessionStorage.removeItem(tabKey(match)));
  if (ticketOfBrowser(match, seat)?.token === token) localStorage.removeItem(browserKey(match, seat));
}

export const lastName = (): string => tryStorage(() => localStorage.getItem(NAME)) ?? '';

export const keepName = (name: string): void => tryStorage(() => localStorage.setItem(NAME, name));
