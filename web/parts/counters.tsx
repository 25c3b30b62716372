import type { VNode } from 'preact';
import { type GameState, movesLeft } from '../../shared/engine/game';

export function Counters({ state, note }: { state: GameState; note: string }): VNode {
  const left = movesLeft(state);
  return (
    <div class="counters">
      <p>
        Score <b>{state.score}</b>
      </p>
      <p>
        {left === null ? 'Moves' : 'Moves left'} <b>{left ?? state.moves.length}</b>
      </p>
      <p class="note">{note}</p>
    </div>
  );
}
