import type { ReactElement } from 'react';
import { readFile } from './files.js';

interface Props {
  readonly label: string;
  readonly onText: (text: string, name: string) => void;
  readonly onError: (message: string) => void;
}

export function FileButton({ label, onText, onError }: Props): ReactElement {
  async function open(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    try {
      onText(await readFile(file), file.name);
    } catch (error) {
      onError(`${file.name}: ${(error as Error).message}.`);
    }
    // So that the same file, once mended, can be chosen again.
    input.value = '';
  }

  return (
    <label className="button">
      {label}
      <input type="file" className="unseen" onChange={({ target }) => void open(target)} />
    </label>
  );
}
