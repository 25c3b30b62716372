/** What stands above every screen: the way home, the banner, and who is playing. */
import type { VNode } from 'preact';
import { t } from '../language';
import { isUnused } from '../state/player';
import { gateOf, openDialog } from '../state/sign-in';
import type { PlayerStore } from '../state/store';
import { device, store } from '../state/tab';
import { Banner } from './banner';
import { Name } from './heading';

export function Header({ onRetry }: { onRetry(): void }): VNode {
  const { state } = store;
  const isStranger = gateOf(state) === 'private' && isUnused(state) && device.stores.length === 1;
  return (
    <header>
      <a href="#/" translate={false}>
        <span>gridgames</span>
      </a>
      <div class="banner" role="status">
        {!device.asking && !gateOf(state) && <Banner key={store.slot} state={state} onRetry={onRetry} />}
      </div>
      {!device.asking && !isStranger && (
        <button
          type="button"
          class="who"
          aria-haspopup="dialog"
          aria-label={t('{name}: change player', { name: labelOf(store) })}
          onClick={() => store.update(openDialog('players'))}
        >
          <PlayerLabel of={store} />
        </button>
      )}
    </header>
  );
}

export function labelOf({ state }: PlayerStore): string {
  return state.profile.name?.text ?? t('Guest');
}

/** A player's name, after their initial on their own colour, by which a child who cannot read finds it. */
export function PlayerLabel({ of }: { of: PlayerStore }): VNode {
  const label = labelOf(of);
  const initial = /\p{Regional_Indicator}{2}|\P{M}\p{M}*/u.exec(label)?.[0];
  return (
    <>
      <span class="initial" style={{ background: device.colourOf(of) }} data-initial={initial} aria-hidden="true" />
      <Name>{label}</Name>
    </>
  );
}
