import type { ReactElement } from 'react';
import { Alert } from './Alert.js';
import { EarlierGames } from './EarlierGames.js';
import { Header } from './Header.js';
import { MapSettings } from './map/MapSettings.js';
import { Play } from './Play.js';
import { Story } from './Story.js';
import { usePage } from './state/store.js';
import { Timeline } from './Timeline.js';

export function App(): ReactElement {
  const page = usePage();
  const [table, ...earlier] = page.tables;
  const { notice } = page;
  const { id } = table.match.game;

  return (
    <>
      <div className="first-screen">
        <Header page={page} />
        {page.unkept.includes(table.id) && (
          <p role="note" className="notice problem">
            This browser cannot keep this game: its storage is full or turned off. Press Save log before you leave.
          </p>
        )}
        {notice && !notice.isForMap && <Alert notice={notice} />}
        <Play table={table} refusal={page.refusal} />
      </div>
      <aside>
        <Timeline table={table} />
        <Story table={table} />
        {id === 'dungeon' && <MapSettings table={table}>{notice?.isForMap && <Alert notice={notice} />}</MapSettings>}
        <EarlierGames unkept={page.unkept} tables={earlier.filter(({ match }) => match.game.id === id)} />
      </aside>
    </>
  );
}
