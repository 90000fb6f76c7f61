// The steps of the current branch, and the controls that move among steps and branches.
import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import type { Row, RowDraw, Snapshot } from '../../../cli/src/dev/protocol.js';
import { useKey } from './keys.js';
import { type Send, useRows } from './server.js';

/** The height of a step's row, in pixels. */
const ROW_HEIGHT = 46;

/** Rows are drawn and fetched in blocks of this many, so that a short scroll needs no request. */
const BLOCK = 20;

export function Timeline({ snapshot, send }: { snapshot: Snapshot; send: Send }): ReactElement {
  const { branches, branch, length, playable, revision } = snapshot;
  const [step, go] = useScrubbing(snapshot, send);
  const edition = `${branch} ${revision}`;
  const current = useRows(step, step, edition).get(step);
  useKey('[', () => go(step - 1));
  useKey(']', () => go(step + 1));
  const jump = (label: string, sign: string, to: number): ReactElement => (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-disabled={to === step || to < 0 || to > playable}
      onClick={() => go(to)}
    >
      {sign}
    </button>
  );
  return (
    <section className="panel stack fills" aria-label="Timeline">
      <div className="row">
        <h2 className="wide">Timeline</h2>
        <output className="faint">
          Step {step} of {length}
        </output>
      </div>
      <select
        aria-label="Branch"
        value={branch}
        onChange={({ target }) => {
          const chosen = branches[target.selectedIndex]!;
          void send({ type: 'go', branch: chosen.id, step: chosen.length });
        }}
      >
        {branches.map(({ id, name, length }) => (
          <option key={id} value={id}>
            Branch {id}: {name} ({length} {length === 1 ? 'step' : 'steps'})
          </option>
        ))}
      </select>
      <div className="row">
        {jump('First step', '«', 0)}
        {jump('Step back ( [ )', '‹', step - 1)}
        <input
          type="range"
          className="wide"
          aria-label="Step"
          max={length}
          value={step}
          onChange={({ target }) => go(target.valueAsNumber)}
        />
        {jump('Step forward ( ] )', '›', step + 1)}
        {jump('Last step', '»', playable)}
      </div>
      <Steps snapshot={snapshot} step={step} go={go} edition={edition} />
      <div className="last-step" role="group" aria-label="This step" tabIndex={0}>
        {current && <WholeStep row={current} />}
      </div>
    </section>
  );
}

/**
 * Returns the step to show as current, and a function that moves to a step. The controls move at once. One request is
 * under way at a time, and the steps that a drag passes meanwhile are skipped.
 */
function useScrubbing(snapshot: Snapshot, send: Send): [step: number, go: (step: number) => void] {
  // The server's answer may come before its snapshot, so the wanted step stands until the snapshot is a newer one.
  const [wanted, setWanted] = useState<{ step: number; answeredAt?: Snapshot }>();
  const target = useRef<number>(undefined);
  const latest = useRef(snapshot);
  useLayoutEffect(() => void (latest.current = snapshot));

  async function go(to: number): Promise<void> {
    const isUnderWay = target.current !== undefined;
    target.current = Math.max(0, Math.min(to, snapshot.playable));
    setWanted({ step: target.current });
    if (isUnderWay) return;
    let step: number;
    let isAccepted: boolean;
    do {
      step = target.current;
      isAccepted = await send({ type: 'go', step });
    } while (step !== target.current);
    target.current = undefined;
    setWanted(isAccepted ? { step, answeredAt: latest.current } : undefined);
  }

  const isAhead = wanted && (wanted.answeredAt ?? snapshot) === snapshot;
  return [Math.min(isAhead ? wanted.step : (snapshot.position?.step ?? 0), snapshot.length), (to) => void go(to)];
}

interface StepsProps {
  readonly snapshot: Snapshot;
  readonly step: number;
  readonly go: (step: number) => void;
  readonly edition: string;
}

/** Lists the steps. Only the rows in sight, and a few around them, are fetched and drawn. */
function Steps({ snapshot: { length, difference }, step, go, edition }: StepsProps): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  const [block, setBlock] = useState(0);
  const measure = (): void => setBlock(Math.floor(list.current!.scrollTop / ROW_HEIGHT / BLOCK));
  const last = Math.min(length, (block + 1) * BLOCK + Math.ceil(screen.height / ROW_HEIGHT));
  const first = Math.min(last, Math.max(0, block * BLOCK - 5));
  const rows = useRows(first, last, edition);
  useKey('t', () => list.current!.focus());

  // The list scrolls as little as it must to keep the current step in sight.
  useLayoutEffect(() => {
    const box = list.current!;
    const top = step * ROW_HEIGHT;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW_HEIGHT - box.clientHeight));
    measure();
  }, [step, edition]);

  const targets: Record<string, number> = {
    ArrowUp: step - 1,
    ArrowDown: step + 1,
    PageUp: step - 10,
    PageDown: step + 10,
    Home: 0,
    End: length,
  };
  return (
    <div
      ref={list}
      className="steps"
      role="listbox"
      aria-label="Steps"
      aria-keyshortcuts="t"
      aria-activedescendant={`step-${step}`}
      tabIndex={0}
      onScroll={measure}
      onKeyDown={(event) => {
        if (!Object.hasOwn(targets, event.key)) return;
        event.preventDefault();
        go(targets[event.key]!);
      }}
    >
      <div style={{ height: (length + 1) * ROW_HEIGHT }}>
        {Array.from({ length: last - first + 1 }, (_, offset) => first + offset).map((at) => {
          const row = rows.get(at);
          return (
            <div
              key={at}
              id={`step-${at}`}
              className={at === difference?.step || row?.plays === false ? 'step differs' : 'step'}
              style={{ top: at * ROW_HEIGHT, height: ROW_HEIGHT }}
              role="option"
              aria-selected={at === step}
              aria-posinset={at + 1}
              aria-setsize={length + 1}
              onClick={() => go(at)}
            >
              <div>
                <span className="number faint">{at}</span> {row && <Title row={row} />}
              </div>
              {row && <div className="faint">{summaryOf(row)}</div>}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function Title({ row: { seat, name } }: { row: Row }): ReactElement {
  if (seat === null) return <b>Setup</b>;
  return (
    <>
      <span className="seat">Seat {seat}</span> <b>{name}</b>
    </>
  );
}

const drawInWords = ({ label, value, isForced }: RowDraw): string =>
  `${label || 'draw'} ${JSON.stringify(value)}${isForced ? ' (chosen)' : ''}`;

function summaryOf({ plays, draws, events }: Row): string {
  if (!plays) return 'Kept, but does not play under these rules';
  return [...draws.map(drawInWords), ...events].join(' · ') || 'No draws or events';
}

/** Shows all of the current step, which its row may have had to cut short. */
function WholeStep({ row }: { row: Row }): ReactElement {
  return (
    <>
      <p>
        <Title row={row} />
      </p>
      {row.seat !== null && <code className="faint message">{JSON.stringify(row.action)}</code>}
      <ul>
        {row.events.map((event, at) => (
          <li key={at}>{event}</li>
        ))}
      </ul>
      {row.draws.length > 0 && <p className="faint message">Draws: {row.draws.map(drawInWords).join(' · ')}</p>}
    </>
  );
}
