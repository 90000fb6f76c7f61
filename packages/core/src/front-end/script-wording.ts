// The default wording of a script: its fields, zones and open questions, and the events that the zone calls emit.

import type { ScriptRules } from '../game/script-rules.js';
import { isRecord } from '../json/tree.js';
import { isLibraryEvent } from '../script/context.js';
import type { ScriptProgress, SeenBy, ZoneEvent } from '../script/definition.js';

/** Writes a view with a line for each field, then for each zone, and then for each thing that is being asked. */
export function describeScriptView(view: unknown, zones: ScriptRules['zones']): string[] {
  const { script, ...members } = view as Record<string, unknown> & { script: ScriptProgress };
  const isZone = new Set(zones.map(({ name }) => name));
  const [fieldLines, zoneLines]: [string[], string[]] = [[], []];
  for (const [name, value] of Object.entries(members)) {
    // A game's `hidden.view` may have put anything in a zone's place, and that is written as a field.
    if (isZone.has(name) && Array.isArray(value)) zoneLines.push(`${name}: ${describeCards(value)}`);
    else if (isZone.has(`${name}.0`) && Array.isArray(value) && value.every(Array.isArray))
      zoneLines.push(...describeZoneOfEachSeat(name, value));
    else fieldLines.push(`${name}: ${describeValue(value)}`);
  }
  return [...fieldLines, ...zoneLines, ...describeQuestions(script.asking)];
}

function describeZoneOfEachSeat(name: string, zones: readonly (readonly unknown[])[]): string[] {
  if (zones.every((cards) => cards.length === 0)) return [`${name}: empty`];
  return zones.map((cards, seat) => `${describeZone(`${name}.${seat}`)}: ${describeCards(cards)}`);
}

/** Writes a sentence for each label, which names all the seats that are asked that question. */
function describeQuestions(asking: ScriptProgress['asking']): string[] {
  return [...new Set(asking.map(({ label }) => label))].map((label) => {
    const seats = asking.filter((question) => question.label === label).map(({ seat }) => seat);
    return `${describeSubject(seats)} ${seats.length === 1 ? 'is' : 'are'} asked${label === null ? '.' : `: ${label}`}`;
  });
}

/** Writes any event of a script. `ownWords` is the game's wording, which is used unless it returns `undefined`. */
export function describeScriptEvent(event: unknown, ownWords: (event: unknown) => string | undefined): string {
  if (!isLibraryEvent(event)) return ownWords(event) ?? describeTagged(event);
  if (event.type !== 'told') return ownWords(event) ?? describeZoneEvent(event);
  const words = ownWords(event.event) ?? describeTagged(event.event);
  return `${describeSubject(event.seenBy)} ${event.seenBy.length > 1 ? 'are' : 'is'} told: ${words}`;
}

function describeZoneEvent(event: ZoneEvent): string {
  const { cards, seenBy } = event;
  if (event.type === 'shown') {
    const verb = seenBy !== 'everyone' && seenBy.length > 1 ? 'see' : 'sees';
    return `${describeSubject(seenBy)} ${verb} ${describeZone(event.zone)}: ${describeCards(cards)}.`;
  }
  const moved = cards.length === 0 ? 'No cards' : describeCards(cards);
  const isOne = cards.length === 1;
  if (event.from === null) return `${moved} ${isOne ? 'is' : 'are'} added to ${describeZone(event.to)}.`;
  return `${moved} ${isOne ? 'moves' : 'move'} from ${describeZone(event.from)} to ${describeZone(event.to)}.`;
}

/** Names some seats at the start of a sentence. */
function describeSubject(seats: SeenBy): string {
  if (seats === 'everyone') return 'Everyone';
  if (seats.length === 0) return 'Nobody';
  return seats.length === 1 ? `Seat ${seats[0]}` : `Seats ${seats.slice(0, -1).join(', ')} and ${seats.at(-1)}`;
}

/** Names a zone, so that `hands.2` becomes `hands of seat 2`. */
function describeZone(path: string): string {
  return path.replace('.', ' of seat ');
}

/** Names the cards that are known, and counts the others, which are `null`. */
function describeCards(cards: readonly unknown[]): string {
  const known = cards.filter((card) => card !== null);
  const unseen = cards.length - known.length;
  if (unseen === 0) return describeValue(known);
  const counted = `${unseen} unseen ${unseen === 1 ? 'card' : 'cards'}`;
  return known.length === 0 ? counted : `${describeValue(known)} and ${counted}`;
}

/** Writes an action or a game's own event, so that `{ type: 'pass', cards: ['2♣', 'Q♠'] }` becomes `pass cards: 2♣ Q♠`. */
export function describeTagged(value: unknown): string {
  if (!isRecord(value) || typeof value.type !== 'string') return describeValue(value);
  const { type, ...rest } = value;
  return Object.keys(rest).length === 0 ? type : `${type} ${describeValue(rest)}`;
}

/** Writes a JSON value without quotation marks, and with brackets only around the lists and objects inside it. */
function describeValue(value: unknown): string {
  if (typeof value !== 'object' || value === null) return value === '' ? '""' : String(value);
  if (Object.keys(value).length === 0) return 'empty';
  if (Array.isArray(value)) {
    const hasPhrase = value.some((item) => typeof item === 'string' && /\s/.test(item));
    return value.map(describeNested).join(hasPhrase ? ', ' : ' ');
  }
  return Object.entries(value)
    .map(([key, part]) => `${key}: ${Array.isArray(part) ? describeValue(part) : describeNested(part)}`)
    .join(', ');
}

function describeNested(value: unknown): string {
  return typeof value === 'object' && value !== null ? `(${describeValue(value)})` : describeValue(value);
}
