import type { ReactElement } from 'react';
import type { Game } from 'rollstep';
import type { Dragon } from 'rollstep/dragon';
import type { Duel } from 'rollstep/duel';
import type { Dungeon } from 'rollstep/dungeon';
import { HealthBar } from './HealthBar.js';
import { Maze } from './Maze.js';

type Shown<T extends { state: unknown; config: unknown }> = Pick<T, 'state' | 'config'>;

export function Board({ game: { id, config }, state }: { readonly game: Game; readonly state: unknown }): ReactElement {
  if (id === 'dragon') return <DragonBoard {...({ state, config } as Shown<Dragon>)} />;
  if (id === 'duel') return <DuelBoard {...({ state, config } as Shown<Duel>)} />;
  return <DungeonBoard {...({ state, config } as Shown<Dungeon>)} />;
}

function DragonBoard({ state, config: { player, dragon } }: Shown<Dragon>): ReactElement {
  const span = ({ min, max }: typeof player.heal): string => `${min} to ${max}`;
  return (
    <div className="fighters large">
      <HealthBar
        name="You"
        side="player"
        health={state.player.health}
        full={player.maxHealth ?? player.health}
        detail={`damage ${span(player.damage)}, heal ${span(player.heal)}`}
      />
      <HealthBar
        name="Dragon"
        side="enemy"
        health={state.dragon.health}
        full={dragon.health}
        detail={`tail ${span(dragon.tail)}, claw ${span(dragon.claw)}`}
      />
    </div>
  );
}

function DuelBoard({ state: { player, opponent }, config }: Shown<Duel>): ReactElement {
  const stats = ({ damage, defense }: typeof opponent): string => `damage ${damage}, defense ${defense}`;
  const poison = player.poison ? `, poisoned (${player.poison.turns} left)` : '';
  return (
    <div className="fighters large">
      <HealthBar
        name="You"
        side="player"
        health={player.health}
        full={config.player.health}
        detail={`${stats(player)}${player.healed ? ', heal spent' : ''}${poison}`}
      />
      <HealthBar
        name="Opponent"
        side="enemy"
        health={opponent.health}
        full={config.opponent.health}
        detail={stats(opponent)}
      />
    </div>
  );
}

function DungeonBoard({ state, config }: Shown<Dungeon>): ReactElement {
  return (
    <>
      <div className="fighters">
        <HealthBar name="You" side="player" health={state.player.health} full={config.player.health} />
        {config.boss && (
          <HealthBar name={config.boss.name} side="enemy" health={state.boss?.health ?? 0} full={config.boss.health} />
        )}
        {state.creature && (
          <HealthBar
            name={config.creature.name}
            side="enemy"
            health={state.creature.health}
            full={config.creature.health}
          />
        )}
      </div>
      <Maze state={state} config={config} />
    </>
  );
}
