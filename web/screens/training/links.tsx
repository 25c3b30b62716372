import type { VNode } from 'preact';
import { Picture } from '../../kinds/picture';
import { t } from '../../language';
import { linkTo } from '../../links/links';
import { challengeViews } from '../challenge/progress';

/** A button into each game's training. */
export function TrainingLinks({ primary }: { primary: boolean }): VNode {
  return (
    <div class="row training-links">
      {challengeViews().map(({ rules: { name: kind, title: game }, Piece, emblem }) => (
        <a key={kind} class={primary ? 'button primary' : 'button'} href={linkTo('train/:kind', { kind })}>
          <span class={`tray ${kind}`}>
            <Picture Piece={Piece} board={[emblem[1]?.charAt(1) ?? '']} />
          </span>
          {t('Train {game}', { game })}
        </a>
      ))}
    </div>
  );
}
