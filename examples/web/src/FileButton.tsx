import type { ReactElement } from 'react';
import { readFile } from './files.js';
import { dispatch } from './state/store.js';

interface Props {
  readonly label: string;
  readonly onText: (text: string, name: string) => void;
}

export function FileButton({ label, onText }: Props): ReactElement {
  async function open(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    try {
      onText(await readFile(file), file.name);
    } catch (error) {
      dispatch({ type: 'tell', notice: { message: `${file.name}: ${(error as Error).message}.`, isProblem: true } });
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
