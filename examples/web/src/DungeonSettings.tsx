import { type FormEvent, type ReactElement, useState } from 'react';
import type { Game } from 'rollstep';
import { type Dungeon, dungeon, fitPlaces, parseMap } from 'rollstep/dungeon';
import { FileButton } from './FileButton.js';
import { excerptOf } from './files.js';

type Config = Dungeon['config'];
type Place = Config['exit'];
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
  const boss = config.boss ?? dungeon.config.boss!;
  const places: Record<string, Place> = { Start: config.player.start, Exit: config.exit, Boss: boss.start };
  /** A map that was read, and waits for places that fit it. */
  const [waiting, setWaiting] = useState<Config['map']>();
  const [notice, setNotice] = useState<Notice>();
  /** The places that the user typed. They stay when a map is opened, and the others are fitted to it. */
  const [everTyped, setTyped] = useState<Readonly<Record<string, Place>>>({});
  // Another game, or a log, may have replaced them since.
  const isShown = (name: string, { row, col }: Place): boolean => places[name]?.row === row && places[name].col === col;
  const typed = Object.fromEntries(Object.entries(everTyped).filter((entry) => waiting || isShown(...entry)));

  function start(map: Config['map'], given: typeof typed, strategy: Strategy | 'none', said: string[] = []): void {
    const { overrides, notes } = fitPlaces({
      map,
      player: { ...config.player, start: given.Start },
      exit: given.Exit,
      boss: strategy === 'none' ? null : { ...boss, start: given.Boss, strategy },
    });
    try {
      onStart(dungeon.configure({ ...overrides, creature: config.creature, fight: config.fight }));
      setWaiting(undefined);
      setNotice({ message: [...said, ...notes].join(' '), isProblem: false });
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
    start(parsed.map, typed, config.boss?.strategy ?? 'none', [
      `${[`Playing on ${name}`, ...parsed.warnings].join('; ')}.`,
    ]);
  }

  function apply(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    const entered = Object.keys(places).map((name) => {
      const place = { row: Number(fields.get(`${name} row`)), col: Number(fields.get(`${name} column`)) };
      return { name, place, isTyped: name in typed || !isShown(name, place) };
    });
    const byName = (list: typeof entered): typeof typed =>
      Object.fromEntries(list.map(({ name, place }) => [name, place]));
    const nowTyped = byName(entered.filter(({ isTyped }) => isTyped));
    setTyped(nowTyped);
    // While a map waits, the places that were left alone are those of the map before it.
    start(waiting ?? config.map, waiting ? nowTyped : byName(entered), fields.get('strategy') as Strategy | 'none');
  }

  return (
    <section>
      <h2>The map</h2>
      <form className="settings" onSubmit={apply} key={JSON.stringify([config.player.start, config.exit, config.boss])}>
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
