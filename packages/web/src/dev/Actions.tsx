// The actions of the current step, seat by seat: as buttons with their odds, or typed.
import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import type { Choice, Odds, Position } from '../../../cli/src/dev/protocol.js';
import { ActionPicker } from '../shared/ActionPicker.js';
import { isSame } from '../shared/values.js';
import { useKey } from './keys.js';
import type { Send } from './server.js';

interface Props {
  readonly seats: number;
  readonly position: Position;
  readonly odds: Odds | null;
  readonly send: Send;
}

/** A list that is longer than this has its best few actions repeated above it, since narrowing may hide them. */
const LONG_LIST = 16;

export function Actions({ seats, position: { step, actors, outcome }, odds, send }: Props): ReactElement {
  const panel = useRef<HTMLElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [isOddsOn, setOddsOn] = useState(false);
  // A seat that was chosen by hand stays chosen until the step changes. Then the first seat to act takes over.
  const [chosen, setChosen] = useState<{ step: number; seat: number }>();
  const firstToAct = actors.find(({ actions }) => actions.length > 0) ?? actors[0];
  const seat = chosen?.step === step && chosen.seat < seats ? chosen.seat : (firstToAct?.seat ?? 0);
  const choices = useMemo(() => {
    const actor = actors.find((actor) => actor.seat === seat);
    return actor
      ? [...actor.actions, ...actor.anytime.map((choice) => ({ ...choice, name: `${choice.name} (any time)` }))]
      : [];
  }, [actors, seat]);

  // Odds that arrive were turned on, perhaps before this page loaded. They also stay on while there are none to show.
  const hasOdds = odds !== null;
  useEffect(() => {
    if (hasOdds) setOddsOn(true);
  }, [hasOdds]);
  const toggleOdds = (): void => {
    setOddsOn(!isOddsOn);
    void send({ type: 'odds', isOn: !isOddsOn });
  };
  useKey('o', toggleOdds);
  useKey('a', () => panel.current!.querySelector<HTMLElement>('.picker button')?.focus());
  useKey('/', () => field.current!.focus());

  const play = (action: unknown): void => void send({ type: 'play', seat, action });
  const ready = odds?.status === 'ready' && odds.seat === seat ? odds : undefined;
  const noteOf = ({ action }: Choice): string | undefined =>
    ready?.actions.find((rated) => isSame(rated.action, action))?.words;
  return (
    <section ref={panel} className="panel stack fills" aria-label="Actions">
      <div className="row">
        <h2 className="wide">Actions</h2>
        <button
          type="button"
          aria-pressed={isOddsOn}
          aria-keyshortcuts="o"
          title="Show the odds (o)"
          onClick={toggleOdds}
        >
          Odds
        </button>
      </div>
      {outcome && <p className="notice good message">{outcome.words}</p>}
      {seats > 1 && !outcome && (
        <div className="row" role="group" aria-label="Act as">
          {Array.from({ length: seats }, (_, each) => {
            const mayAct = actors.some((actor) => actor.seat === each);
            return (
              <button
                key={each}
                type="button"
                className={mayAct ? 'may-act' : ''}
                aria-pressed={each === seat}
                onClick={() => setChosen({ step, seat: each })}
              >
                Seat {each}
                {mayAct && <span className="unseen"> may act</span>}
              </button>
            );
          })}
        </div>
      )}
      {choices.length === 0 && !outcome && <p className="faint">Seat {seat} has nothing to play now.</p>}
      {ready && choices.length > LONG_LIST && (
        <div role="group" aria-label="Best actions">
          <h3>Best by the odds</h3>
          <ActionPicker choices={ready.actions.slice(0, 3)} onPlay={play} noteOf={noteOf} />
        </div>
      )}
      <ActionPicker choices={choices} onPlay={play} noteOf={noteOf} />
      {odds && <OddsCaption odds={odds} seat={seat} />}
      <form
        className="row typed"
        onSubmit={(event) => {
          event.preventDefault();
          void send({ type: 'type', seat, text }).then(
            (isPlayed) => isPlayed && setText((now) => (now === text ? '' : now)),
          );
        }}
      >
        <input
          ref={field}
          className="wide"
          aria-label="Type an action"
          aria-keyshortcuts="/"
          placeholder="An action’s name, or JSON ( / )"
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <button type="submit">Play</button>
      </form>
    </section>
  );
}

function OddsCaption({ odds, seat }: { odds: Odds; seat: number }): ReactElement {
  if (odds.status === 'working') return <p className="faint">Working out the odds…</p>;
  if (odds.status === 'failed') {
    const { message, place } = odds.problem;
    return (
      <p className="notice problem message">
        No odds: {message} {place && `(${place.file}:${place.line})`}
      </p>
    );
  }
  if (odds.seat !== seat) return <p className="faint">The odds are for seat {odds.seat}, the first that may act.</p>;
  return (
    <small className="faint">
      <span className="tag">{odds.exact ? 'Exact' : 'Estimated'}</span> {[odds.caption, ...odds.warnings].join(' ')}
    </small>
  );
}
