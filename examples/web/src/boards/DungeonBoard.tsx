import type { ReactElement } from 'react';
import type { Dungeon } from 'rollstep/dungeon';
import { HealthBar } from './HealthBar.js';
import { Maze } from './Maze.js';
import { Legend } from './marks.js';
import type { Shown } from './shown.js';

export function DungeonBoard({ view, config }: Shown<Dungeon>): ReactElement {
  const { player, boss, creature } = view;
  const meetsBoss = boss?.row === player.row && boss.col === player.col;
  const enemy = creature ? config.creature : meetsBoss ? config.boss : null;
  // The second bar is of the enemy at hand, or else of the boss.
  const [other, health] = creature ? [config.creature, creature.health] : [config.boss, boss?.health ?? 0];

  return (
    <>
      <div className="fighters">
        <HealthBar name="You" side="player" health={player.health} full={config.player.health} />
        {other && <HealthBar name={other.name} side="enemy" health={health} full={other.health} />}
      </div>
      <Maze view={view} config={config} fight={enemy && player.health > 0 ? `Fighting the ${enemy.name}` : undefined} />
      <Legend />
    </>
  );
}
