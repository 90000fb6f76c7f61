import type { ReactElement } from 'react';
import type { Game, GameTypes, SeenMoment } from 'rollstep';
import type { Dragon } from 'rollstep/dragon';
import type { Duel } from 'rollstep/duel';
import type { Dungeon } from 'rollstep/dungeon';
import type { LiarsDice } from '../games/liars-dice.js';
import { DiceBoard } from './DiceBoard.js';
import { DungeonBoard } from './DungeonBoard.js';
import { HealthBar } from './HealthBar.js';
import type { Shown } from './shown.js';

/** A board gets one seat's view and events, and never the state. */
export function Board({ game, moment }: { readonly game: Game; readonly moment: SeenMoment }): ReactElement {
  const shown = <T extends GameTypes>(): Shown<T> => ({
    view: moment.view,
    events: moment.events,
    config: game.config,
  });
  if (game.id === 'dragon') return <DragonBoard {...shown<Dragon>()} />;
  if (game.id === 'duel') return <DuelBoard {...shown<Duel>()} />;
  if (game.id === 'dungeon') return <DungeonBoard {...shown<Dungeon>()} />;
  return <DiceBoard {...shown<LiarsDice>()} />;
}

function DragonBoard({ view, config: { player, dragon } }: Shown<Dragon>): ReactElement {
  const span = ({ min, max }: typeof player.heal): string => `${min} to ${max}`;
  return (
    <div className="fighters large">
      <HealthBar
        name="You"
        side="player"
        health={view.player.health}
        full={player.maxHealth ?? player.health}
        detail={`damage ${span(player.damage)}, heal ${span(player.heal)}`}
      />
      <HealthBar
        name="Dragon"
        side="enemy"
        health={view.dragon.health}
        full={dragon.health}
        detail={`tail ${span(dragon.tail)}, claw ${span(dragon.claw)}`}
      />
    </div>
  );
}

function DuelBoard({ view: { player, opponent }, config }: Shown<Duel>): ReactElement {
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
