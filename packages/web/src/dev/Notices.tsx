// What the inspector has to tell: a refusal, a fault in the rules, what a reload changed, and how a check went.
import { type ReactElement, type ReactNode, useState } from 'react';
import type { Check, Problem, Snapshot } from '../../../cli/src/dev/protocol.js';
import type { Send } from './server.js';

interface Props {
  readonly snapshot: Snapshot;
  readonly check: Check | null;
  readonly refusal: Problem | null;
  readonly onDismiss: () => void;
  readonly send: Send;
}

export function Notices({ snapshot, check, refusal, onDismiss, send }: Props): ReactElement {
  const { problem, difference, reloads, playable, length } = snapshot;
  const [dismissedCheck, dismissCheck] = useState<Check>();
  const [dismissedReload, dismissReload] = useState(0);
  const shownCheck = check === dismissedCheck ? null : check;
  return (
    <div className="notices" aria-live="polite">
      {refusal && (
        <Notice tone="problem" title="Refused" problem={refusal}>
          <Button onClick={onDismiss}>Dismiss</Button>
        </Notice>
      )}
      {problem && (
        <Notice
          tone="problem"
          title={playable < length ? 'Error. The steps that do not play are kept.' : 'Error'}
          problem={problem}
        />
      )}
      {/* Where the first difference is that a step no longer plays, the error has said so. */}
      {difference && difference.step <= playable && (
        <Notice title={`Step ${difference.step} is the first that goes differently`} problem={difference}>
          <Button onClick={() => void send({ type: 'go', step: difference.step })}>Go to step {difference.step}</Button>
        </Notice>
      )}
      {reloads > dismissedReload && !difference && !problem && (
        <Notice tone="good" title={`The rules were reloaded (${reloads}). This branch goes as before.`}>
          <Button onClick={() => dismissReload(reloads)}>Dismiss</Button>
        </Notice>
      )}
      {shownCheck?.status === 'running' && <Notice title="Checking the game…" />}
      {shownCheck?.status === 'passed' && (
        <Notice tone="good" title="The check passed" problem={{ message: shownCheck.report }}>
          <Button onClick={() => dismissCheck(shownCheck)}>Dismiss</Button>
        </Notice>
      )}
      {shownCheck?.status === 'failed' && (
        <Notice tone="problem" title="The check failed" problem={shownCheck.problem}>
          {shownCheck.canOpen && (
            <Button onClick={() => void send({ type: 'open-failure' })}>Open on the timeline</Button>
          )}
          <Button onClick={() => dismissCheck(shownCheck)}>Dismiss</Button>
        </Notice>
      )}
    </div>
  );
}

interface NoticeProps {
  readonly tone?: 'problem' | 'good';
  readonly title: string;
  readonly problem?: Problem;
  readonly children?: ReactNode;
}

function Notice({ tone, title, problem, children }: NoticeProps): ReactElement {
  return (
    <div className={`notice row ${tone ?? ''}`} role={tone === 'problem' ? 'alert' : 'status'}>
      <div className="wide">
        <strong>{title}</strong>
        {problem && <p className="message report">{problem.message}</p>}
        {problem?.place && (
          <pre className="words">
            <b>
              {problem.place.file}:{problem.place.line}
            </b>
            {`  ${problem.place.source.trim()}`}
          </pre>
        )}
      </div>
      {children}
    </div>
  );
}

const Button = (props: { onClick: () => void; children: ReactNode }): ReactElement => (
  <button type="button" {...props} />
);
