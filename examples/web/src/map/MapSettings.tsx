import { type FormEvent, type ReactElement, type ReactNode, useRef } from 'react';
import { dungeon } from 'rollstep/dungeon';
import { FileButton } from '../FileButton.js';
import { dispatch } from '../state/store.js';
import type { Table } from '../state/table.js';
import { applySettings, builtInMap, type Config, openMap, placesOf, type Settings } from './intents.js';

interface Props {
  readonly table: Table;
  readonly children: ReactNode;
}

export function MapSettings({ table: { id, match, mapName }, children }: Props): ReactElement {
  const config = match.game.config as Config;
  const places = placesOf(config);
  const form = useRef<HTMLFormElement>(null);
  const isBuiltIn =
    config.map.length === dungeon.config.map.length && String(config.map) === String(dungeon.config.map);

  function read(): Settings {
    const fields = new FormData(form.current!);
    const place = (name: string): Config['exit'] => ({
      row: Number(fields.get(`${name} row`)),
      col: Number(fields.get(`${name} column`)),
    });
    return {
      places: { Start: place('Start'), Exit: place('Exit'), Boss: place('Boss') },
      strategy: fields.get('strategy') as Settings['strategy'],
    };
  }

  function apply(event: FormEvent): void {
    event.preventDefault();
    dispatch(applySettings(config.map, read(), mapName));
  }

  return (
    <section aria-label="The map">
      <h2>
        The map <span>{mapName ?? (isBuiltIn ? 'built in' : 'from a log')}</span>
      </h2>
      {/* The key empties the form of whatever was typed for another match. */}
      <form ref={form} className="settings" onSubmit={apply} key={JSON.stringify([id, mapName])}>
        {Object.entries(places).map(([name, { row, col }]) => (
          <fieldset key={name}>
            <legend>{name}: row, column</legend>
            <Coordinate name={`${name} row`} value={row} />
            <Coordinate name={`${name} column`} value={col} />
          </fieldset>
        ))}
        <div className="row">
          <select name="strategy" aria-label="Boss strategy" defaultValue={config.boss?.strategy ?? 'none'}>
            <option value="chase">Boss: chase</option>
            <option value="random">Boss: random</option>
            <option value="recursive">Boss: recursive</option>
            <option value="none">No boss</option>
          </select>
          <button type="submit">Apply</button>
          <FileButton label="Open map" onText={(text, name) => dispatch(openMap(config.map, read(), text, name))} />
          {!isBuiltIn && (
            <button type="button" onClick={() => dispatch(builtInMap(read()))}>
              Built-in map
            </button>
          )}
        </div>
      </form>
      {children}
      <p className="caption">A map is a text file with rows of 0 (open) and 1 (wall). Rows and columns count from 0.</p>
    </section>
  );
}

function Coordinate({ name, value }: { readonly name: string; readonly value: number }): ReactElement {
  return <input type="number" required min={0} name={name} aria-label={name} defaultValue={value} />;
}
