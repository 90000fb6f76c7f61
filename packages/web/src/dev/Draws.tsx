// Reaches a rare case, by choosing what the next step's draws give or by changing a draw of the current step.
import { type ReactElement, useState } from 'react';
import type { DrawValue, OfferedDraw, Position } from '../../../cli/src/dev/protocol.js';
import type { Send } from './server.js';

interface Props {
  readonly position: Position;
  readonly forced: readonly (DrawValue | null)[];
  readonly send: Send;
}

export function Draws({ position: { step, draws }, forced, send }: Props): ReactElement {
  const next = JSON.stringify(forced).slice(1, -1);
  return (
    <section className="panel stack" aria-label="Draws">
      <div className="row">
        <h2 className="wide">Draws</h2>
        {forced.length > 0 && (
          <>
            <mark className="message">The next step draws {next}</mark>
            <button type="button" onClick={() => void send({ type: 'force', draws: [] })}>
              Clear
            </button>
          </>
        )}
      </div>
      <ValuesForm
        label="Next draws"
        placeholder="Next draws, such as 6, null, true"
        onSubmit={(values) => send({ type: 'force', draws: values })}
      />
      {draws.length > 0 && (
        <details>
          <summary>
            Change a draw of step {step} ({draws.length})
          </summary>
          <div className="draws stack">
            {draws.map((draw, at) => (
              <Redraw key={at} draw={draw} onChoose={(value) => send({ type: 'redraw', draw: at, value })} />
            ))}
          </div>
        </details>
      )}
    </section>
  );
}

function Redraw({
  draw,
  onChoose,
}: {
  draw: OfferedDraw;
  onChoose: (value: DrawValue) => Promise<boolean>;
}): ReactElement {
  const { label, call, options, value } = draw;
  const name = label || call;
  // Each change makes a branch, so the arrow keys only pick a value, and the button plays it.
  const [picked, setPicked] = useState<{ of: OfferedDraw; at: number }>();
  const at = picked?.of === draw ? picked.at : options?.findIndex((option) => String(option.value) === String(value));
  return (
    <div role="group" aria-label={name}>
      <p className="message">
        {label} <code className="faint">{call}</code>
      </p>
      {options ? (
        <div className="row">
          <select
            className="wide"
            aria-label={`Value of ${name}`}
            value={at}
            onChange={({ target }) => setPicked({ of: draw, at: target.selectedIndex })}
          >
            {options.map((option, index) => (
              <option key={index} value={index}>
                {JSON.stringify(option.value)} (1 in {Number((1 / option.chance).toPrecision(4))})
              </option>
            ))}
          </select>
          <button type="button" onClick={() => void onChoose(options[at!]!.value)}>
            Set
          </button>
        </div>
      ) : (
        <ValuesForm
          label={`Value of ${name}`}
          placeholder={JSON.stringify(value)}
          onSubmit={(values) => onChoose((values.length === 1 ? values[0] : values) as DrawValue)}
        />
      )}
    </div>
  );
}

interface FormProps {
  readonly label: string;
  readonly placeholder: string;
  readonly onSubmit: (values: (DrawValue | null)[]) => Promise<boolean>;
}

/** Takes JSON values with commas between them. The server judges whether a draw can give them. */
function ValuesForm({ label, placeholder, onSubmit }: FormProps): ReactElement {
  const [text, setText] = useState('');
  const values = readValues(text);
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        if (values) void onSubmit(values).then((isAccepted) => isAccepted && setText(''));
      }}
    >
      <input
        ref={(input) =>
          input?.setCustomValidity(
            values ? '' : 'Write numbers, true, false, null or lists such as [1, 2], with commas between them.',
          )
        }
        className="wide"
        aria-label={label}
        placeholder={placeholder}
        required
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <button type="submit">Set</button>
    </form>
  );
}

function readValues(text: string): (DrawValue | null)[] | undefined {
  try {
    return JSON.parse(`[${text}]`);
  } catch {
    return undefined;
  }
}
