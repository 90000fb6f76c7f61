import type { ReactElement } from 'react';

interface Props {
  readonly name: string;
  readonly side: 'player' | 'enemy';
  readonly health: number;
  readonly full: number;
  readonly detail?: string;
}

export function HealthBar({ name, side, health, full, detail }: Props): ReactElement {
  const most = Math.max(full, health);
  const left = Math.max(0, health);
  return (
    <div className={`fighter ${side}`}>
      <span className="name">{name}</span>
      <strong>{left}</strong>
      <div
        className="bar"
        role="meter"
        aria-label={`${name}: health`}
        aria-valuemin={0}
        aria-valuemax={most}
        aria-valuenow={left}
      >
        <div style={{ width: `${(100 * left) / most}%` }} />
      </div>
      {detail && <small>{detail}</small>}
    </div>
  );
}
