import type { ReactElement } from 'react';
import { bidInWords, type LiarsDice } from '../games/liars-dice.js';
import { VISITOR } from '../state/table.js';
import type { Shown } from './shown.js';

export function DiceBoard({ view: { hand, bid }, events, config }: Shown<LiarsDice>): ReactElement {
  const revealed = events.find((event) => event.type === 'called')?.hands;
  return (
    <div className="hands">
      {Array.from({ length: config.seats }, (_, seat) => {
        const [name, dice] = seat === VISITOR ? ['You', hand] : ['The bot', revealed?.[seat]];
        return (
          <fieldset key={seat} className={seat === VISITOR ? 'player' : 'enemy'}>
            <legend className="name">{name}</legend>
            {Array.from({ length: config.dice }, (_, index) => (
              <span key={index} className="die">
                {dice?.[index] ?? '?'}
              </span>
            ))}
          </fieldset>
        );
      })}
      <p>{bid ? `The bid: at least ${bidInWords(bid)}` : 'You open the bidding.'}</p>
    </div>
  );
}
