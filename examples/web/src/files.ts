import { decodeText } from 'rollstep';

/** A longer log would hold the page up for seconds while it replays. */
const MAX_BYTES = 20_000_000;

export async function readFile(file: File): Promise<string> {
  if (file.size > MAX_BYTES) throw new Error(`the file is larger than this page's limit of ${MAX_BYTES / 1e6} MB`);
  const text = decodeText(new Uint8Array(await file.arrayBuffer()));
  // Pictures, archives and the like have a zero byte near the start, and text has none.
  if (text.slice(0, 64).includes('\0')) throw new Error('this is not a text file. It may be a picture or a document');
  return text;
}

export function saveFile(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/jsonl' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A line of a file, with a mark under the column. */
export function excerptOf(
  text: string,
  { line = 0, column = 1 }: { line?: number; column?: number },
): string | undefined {
  const from = Math.max(0, column - 30);
  const shown = text.split(/\r\n|\r|\n/, line)[line - 1]?.slice(from, from + 40);
  return shown && `${shown.replace(/\s/g, ' ')}\n${'^'.padStart(column - from)}`;
}
