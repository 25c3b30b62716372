import type { VNode } from 'preact';
import { KEYS, PRIZES, STAR, TAKEN } from '../../../shared/kinds/pg/rules';
import { t } from '../../language';
import { Picture } from '../picture';
import { Piece } from './piece';

export function Guide(): VNode {
  return (
    <>
      <p>{t('The star swaps places with a neighbour. Collect what you can before your moves run out.')}</p>
      <ul class="guide">
        {Object.entries(PRIZES).map(([letter, points]) => (
          <li key={letter}>
            <span class="example">
              <Picture Piece={Piece} board={[STAR + letter]} />→<Picture Piece={Piece} board={[TAKEN + STAR]} />
            </span>
            <b>+{points}</b>
          </li>
        ))}
      </ul>
      <p>{t('A prize pays once. The faint letters score nothing.')}</p>
      <p class="soft">
        {t(
          'Keys: the arrows, or {up} ↑ {down} ↓ {left} ← {right} →. U undoes. Shift and an arrow reads the board.',
          KEYS,
        )}
      </p>
    </>
  );
}
