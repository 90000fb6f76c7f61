// The small parts that the lobby and the table share.
import type { ReactElement } from 'react';
import { keepName, lastName } from './tickets.js';

/** Turns a key such as `heartsBroken` into "hearts broken". */
export const labelOf = (key: string): string =>
  key.replace(/([a-z])([A-Z])(?=[a-z])/g, (_, low: string, high: string) => `${low} ${high.toLowerCase()}`);

export function NameField(): ReactElement {
  return (
    <label className="field">
      Your name
      <input name="name" required pattern=".*\S.*" maxLength={40} autoComplete="nickname" defaultValue={lastName()} />
    </label>
  );
}

/** Reads the `NameField` of a form, and keeps the name for the next visit. */
export function nameIn(form: HTMLFormElement): string {
  const name = (new FormData(form).get('name') as string).trim();
  keepName(name);
  return name;
}

export function Problem({ children }: { readonly children: string }): ReactElement | null {
  return children === '' ? null : (
    <p className="notice problem" role="alert">
      {children}
    </p>
  );
}
