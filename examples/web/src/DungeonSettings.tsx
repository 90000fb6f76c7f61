import { type FormEvent, type ReactElement, useState } from 'react';
import type { Game } from 'rollstep';
import { type Dungeon, dungeon, parseMap } from 'rollstep/dungeon';
import { FileButton } from './FileButton.js';

type Config = Dungeon['config'];
type Strategy = NonNullable<Config['boss']>['strategy'];

interface Notice {
  readonly message: string;
  readonly isProblem: boolean;
  /** The line of the file that is at fault, with a mark under the column. */
  readonly excerpt?: string | undefined;
}

export function DungeonSettings({
  game,
  onStart,
}: {
  readonly game: Game;
  readonly onStart: (game: Game) => void;
}): ReactElement {
  const config = game.config as Config;
  /** A map that was read, and waits for places that fit it. */
  const [waiting, setWaiting] = useState<Config['map']>();
  const [notice, setNotice] = useState<Notice>();
  const boss = config.boss ?? dungeon.config.boss!;

  function start(overrides: Parameters<typeof dungeon.configure>[0], message = ''): void {
    try {
      onStart(game.configure(overrides));
      setWaiting(undefined);
      setNotice({ message, isProblem: false });
    } catch (error) {
      setNotice({ message: `${(error as Error).message} Set the places above, then apply them.`, isProblem: true });
    }
  }

  function openMap(text: string, name: string): void {
    const parsed = parseMap(text);
    if (!parsed.ok)
      return setNotice({
        message: `${name}: ${parsed.error.message}.`,
        isProblem: true,
        excerpt: excerptOf(text, parsed.error),
      });
    setWaiting(parsed.map);
    start({ map: parsed.map }, [`Playing on ${name}`, ...parsed.warnings].join('; '));
  }

  function apply(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const place = (name: string): Config['exit'] => ({
      row: Number(fields.get(`${name} row`)),
      col: Number(fields.get(`${name} column`)),
    });
    const strategy = fields.get('strategy') as Strategy | 'none';
    start({
      map: waiting,
      player: { start: place('Start') },
      exit: place('Exit'),
      boss: strategy === 'none' ? null : { start: place('Boss'), strategy },
    });
  }

  return (
    <section>
      <h2>The map</h2>
      <form className="settings" onSubmit={apply} key={JSON.stringify([config.player.start, config.exit, config.boss])}>
        {Object.entries({ Start: config.player.start, Exit: config.exit, Boss: boss.start }).map(
          ([name, { row, col }]) => (
            <fieldset key={name}>
              <legend>{name}: row, column</legend>
              <Coordinate name={`${name} row`} value={row} />
              <Coordinate name={`${name} column`} value={col} />
            </fieldset>
          ),
        )}
        <div className="row">
          <select name="strategy" aria-label="Boss strategy" defaultValue={config.boss?.strategy ?? 'none'}>
            <option value="chase">Boss: chase</option>
            <option value="random">Boss: random</option>
            <option value="recursive">Boss: recursive</option>
            <option value="none">No boss</option>
          </select>
          <button type="submit">Apply</button>
          <FileButton
            label="Open map"
            onText={openMap}
            onError={(message) => setNotice({ message, isProblem: true })}
          />
        </div>
      </form>
      {notice?.message && (
        <div role="alert" className={notice.isProblem ? 'problem' : 'caption'}>
          {notice.message}
          {notice.excerpt && <pre>{notice.excerpt}</pre>}
        </div>
      )}
    </section>
  );
}

function Coordinate({ name, value }: { readonly name: string; readonly value: number }): ReactElement {
  return <input type="number" required min={0} name={name} aria-label={name} defaultValue={value} />;
}

function excerptOf(text: string, { line = 0, column = 1 }: { line?: number; column?: number }): string | undefined {
  const from = Math.max(0, column - 30);
  const shown = text.split(/\r\n|\r|\n/, line)[line - 1]?.slice(from, from + 40);
  return shown && `${shown.replace(/\s/g, ' ')}\n${'^'.padStart(column - from)}`;
}
