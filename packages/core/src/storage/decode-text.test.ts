import { expect, it } from 'vitest';
import { decodeText } from '../index.js';

const text = 'Café\u00a00 1\r\n';

it.each([
  ['UTF-8', Buffer.from(text)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
  ['UTF-16LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16LE with no mark', Buffer.from(text, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(text, 'latin1')],
])('decodes %s', (_, bytes) => expect(decodeText(bytes)).toBe(text));

it('still reads UTF-8 that was cut inside a character', () => {
  expect(decodeText(Buffer.from('é€').subarray(0, 3))).toBe('é\ufffd');
});

it('reads the characters that Windows-1252 has and Latin-1 lacks', () => {
  expect(decodeText(Uint8Array.of(0x93, 0x80, 0x35, 0x94, 0x96, 0x8a, 0x9c, 0x9f, 0xe9))).toBe('“€5”–ŠœŸé');
});
