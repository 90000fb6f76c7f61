// The lobby: a form that starts a match, and the matches that are waiting for players.
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { Listing, Ticket } from 'rollstep/client';
import { inWords, isTree } from '../shared/values.js';
import { labelOf, NameField, nameIn, Problem } from './fields.js';
import { type About, client, getJson, useRequests } from './server.js';

type Setting = About['settings'][number];

/** The list is asked for again after this many milliseconds. */
const REFRESH_EVERY = 2000;

export function Lobby({ game, onSit }: { game: string; onSit: (ticket: Ticket) => void }): ReactElement {
  const form = useRef<HTMLFormElement>(null);
  const { settings, listings, isLost } = useLobby(game);
  const { run, isBusy, problem } = useRequests();

  async function create(): Promise<void> {
    const data = new FormData(form.current!);
    const chosen = settings.map((setting) => [setting.name, readSetting(setting, data)] as const);
    const config = Object.fromEntries(chosen.filter(([, value]) => value !== undefined));
    await join((await client.create(game, { config, listed: data.has('listed') })).id);
  }

  async function join(id: string): Promise<void> {
    onSit(await client.join(id, { name: nameIn(form.current!) }));
  }

  return (
    <main>
      <Problem>{isLost ? 'The server does not answer. Trying again…' : problem}</Problem>
      <div className="lobby">
        <form
          ref={form}
          className="panel stack"
          onSubmit={(event) => {
            event.preventDefault();
            run(create);
          }}
        >
          <h2>Start a match</h2>
          <NameField />
          {settings.map((setting) => (
            <SettingField key={setting.name} {...setting} />
          ))}
          <label className="row">
            <input type="checkbox" name="listed" defaultChecked /> List it in the lobby
          </label>
          <button type="submit" className="primary" aria-disabled={isBusy}>
            Create a match
          </button>
        </form>
        <section className="panel stack" aria-label="Waiting for players">
          <h2>Waiting for players</h2>
          {listings?.length === 0 && <p className="faint">Nobody is waiting. Start a match, and share its link.</p>}
          <ul className="listings">
            {listings?.map((listing) => (
              <li key={listing.id}>
                <Summary listing={listing} settings={settings} />
                <a href={`?match=${encodeURIComponent(listing.id)}`}>Watch</a>
                <button type="button" onClick={() => form.current!.reportValidity() && run(() => join(listing.id))}>
                  Join
                </button>
              </li>
            ))}
          </ul>
        </section>
      </div>
    </main>
  );
}

function useLobby(game: string): { settings: readonly Setting[]; listings?: Listing[]; isLost: boolean } {
  const [lobby, setLobby] = useState<ReturnType<typeof useLobby>>({ settings: [], isLost: false });
  useEffect(() => {
    const refresh = (): void =>
      void Promise.all([getJson<About>('game.json'), client.list(game)]).then(
        ([{ settings }, listings]) => setLobby({ settings, listings, isLost: false }),
        () => setLobby((before) => ({ ...before, isLost: true })),
      );
    refresh();
    const timer = setInterval(refresh, REFRESH_EVERY);
    return () => clearInterval(timer);
  }, [game]);
  return lobby;
}

function Summary({ listing, settings }: { listing: Listing; settings: readonly Setting[] }): ReactElement {
  const { players, config } = listing;
  const seated = players.filter(({ name, bot }) => bot || name !== null);
  const chosen = settings.flatMap(({ name }) => {
    const value = isTree(config) ? config[name] : undefined;
    return value === undefined || value === false ? [] : [labelOf(name) + (value === true ? '' : ` ${inWords(value)}`)];
  });
  return (
    <div>
      <b>{seated.map(({ name }) => name ?? 'a bot').join(', ') || 'An empty table'}</b>
      <p className="faint">{[`${seated.length} of ${players.length} seats taken`, ...chosen].join(' · ')}</p>
    </div>
  );
}

/** The kind of field follows the setting's default. Anything but a boolean, a number or a string is typed as JSON. */
function SettingField({ name, value }: Setting): ReactElement {
  if (typeof value === 'boolean')
    return (
      <label className="row">
        <input type="checkbox" name={`setting.${name}`} defaultChecked={value} />
        <span className="label">{labelOf(name)}</span>
      </label>
    );
  return (
    <label className="field">
      <span className="label">{labelOf(name)}</span>
      <input
        name={`setting.${name}`}
        {...(typeof value === 'number' && { type: 'number', step: 'any' })}
        defaultValue={typeof value === 'string' ? value : JSON.stringify(value)}
      />
    </label>
  );
}

/** Returns `undefined` for an empty field. Text that is not JSON is sent as it is, for the game's schema to judge. */
function readSetting({ name, value }: Setting, data: FormData): unknown {
  const text = data.get(`setting.${name}`) as string | null;
  if (typeof value === 'boolean') return text !== null;
  if (typeof value === 'string') return text;
  if (!text?.trim()) return undefined;
  if (typeof value === 'number') return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
