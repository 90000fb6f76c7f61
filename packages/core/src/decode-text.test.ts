import { expect, it } from 'vitest';
import { decodeText } from './index.js';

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
