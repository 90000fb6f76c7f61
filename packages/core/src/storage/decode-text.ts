// Decodes the bytes of a log, save or config file, which an editor or a shell may have saved in another encoding.

// Every runtime has `TextDecoder`, but TypeScript's ECMAScript libraries do not declare it.
declare const TextDecoder: new (
  encoding: string,
  options?: { fatal: boolean },
) => { decode(bytes?: Uint8Array, options?: { stream: boolean }): string };

/** The characters that Windows-1252 assigns to the bytes 0x80 to 0x9f, in order. */
const WINDOWS_1252_FROM_0X80 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/**
 * Decodes a file's bytes as UTF-8, UTF-16 or Windows-1252, whichever they are in. A byte-order mark is dropped.
 *
 * @example
 * ```ts
 * import { decodeText } from 'rollstep';
 *
 * const utf16 = Uint8Array.of(0xff, 0xfe, 0x68, 0, 0x69, 0);
 * console.log(decodeText(utf16)); // hi
 * ```
 */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return new TextDecoder('utf-16le').decode(bytes);
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return new TextDecoder('utf-16be').decode(bytes);
  if (isUtf8(bytes)) return new TextDecoder('utf-8').decode(bytes);
  // Node 20 decodes Windows-1252 as Latin-1, which turns the bytes 0x80 to 0x9f into control characters.
  const decoded = new TextDecoder('windows-1252').decode(bytes);
  return decoded.replace(/[\x80-\x9f]/g, (control) => WINDOWS_1252_FROM_0X80[control.charCodeAt(0) - 0x80]!);
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    // Decoding as a stream lets a file that was cut off in the middle of a character still count as UTF-8.
    new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
    return true;
  } catch {
    return false;
  }
}
