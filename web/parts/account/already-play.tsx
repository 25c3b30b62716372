import type { VNode } from 'preact';
import { t } from '../../language';
import { hasNamedPlayer } from '../../state/player';
import { openDialog } from '../../state/sign-in';
import { store } from '../../state/tab';
import { Action } from '../buttons';

/** Opens the sign-in dialog. It belongs wherever somebody could otherwise become a second, empty player. */
export function AlreadyPlay(): VNode | null {
  if (hasNamedPlayer(store.state)) return null;
  return (
    <div class="already-play">
      <Action run={() => store.update(openDialog('sign-in'))}>{t('I already play')}</Action>
    </div>
  );
}
