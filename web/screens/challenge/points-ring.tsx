import type { VNode } from 'preact';
import { rich } from '../../language';
import type { Figures } from '../../parts/challenges/figures';

/** A try's points, in a ring that is full at 100. */
export function PointsRing({ figures: { points } }: { figures: Figures }): VNode {
  return (
    <span class="points-ring">
      <svg viewBox="0 0 100 100" aria-hidden="true">
        <circle cx="50" cy="50" r="46" />
        {points > 0 && <circle cx="50" cy="50" r="46" pathLength="100" stroke-dasharray={`${points} 100`} />}
      </svg>
      {rich('<b>{points}</b> <small>{points, plural, one {point} other {points}}</small>', {
        points,
        b: (text) => <b>{text}</b>,
        small: (text) => <small>{text}</small>,
      })}
    </span>
  );
}
