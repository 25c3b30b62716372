/** The lines above and below a board. */
import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { type GameState, movesLeft } from '../../../shared/engine/game';
import { t } from '../../language';

export function Counters({ state, note }: { state: GameState; note?: string }): VNode {
  const left = movesLeft(state);
  const firstScore = useRef(state.score);
  return (
    <div class="counters">
      <p>
        {t('Score')}{' '}
        <b key={state.score} class={state.score > firstScore.current ? 'raised' : undefined}>
          {state.score}
        </b>
      </p>
      <p>
        {left === null ? t('Moves') : t('Moves left')} <b>{left ?? state.moves.length}</b>
      </p>
      {note !== undefined && <p class="note">{note}</p>}
    </div>
  );
}

/** A preview's words cover the remark for as long as they last. The remark stays, or a screen reader would repeat it. */
export function RemarkLine({ preview, children }: { preview: string; children: ComponentChildren }): VNode {
  return (
    <div class="remarks">
      <p class="remark" role="status">
        {children}
      </p>
      <p class="preview" aria-live="polite">
        {preview}
      </p>
    </div>
  );
}
