import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { currentDay } from '../../days';
import { viewOf } from '../../kinds/list';
import { t } from '../../language';
import { type Address, describeAddress, formatAddress } from '../../links/address';
import type { GameProps } from '../../parts/game/play';
import { DeadEnd, Heading, HomeButton, Missing } from '../../parts/heading';
import { Loading, useQuery } from '../../parts/loading';
import type { FreeGame } from '../../state/game';
import { puzzleQuery } from '../../state/queries';
import { openPuzzle, sessionAt } from '../../state/state';
import { store } from '../../state/tab';

/** What every screen about one puzzle is given. */
export interface PuzzleProps extends GameProps<FreeGame> {
  address: Address;
}

/** The heading of a screen about one puzzle. It fetches the puzzle unless the browser has it, then draws the rest. */
export function WithPuzzle({ address, children }: { address: Address; children(props: PuzzleProps): VNode }): VNode {
  const view = viewOf(address.kind);
  const gameKey = formatAddress(address);
  const session = sessionAt(store.state, gameKey, 'free');
  const load = useQuery(session ? undefined : puzzleQuery(address));
  useLayoutEffect(() => {
    if (load.value) store.update(openPuzzle(gameKey, load.value));
  }, [load.value]);
  if (session && session.saved.puzzle.kind !== address.kind) return <Missing />;
  if (load.error && address.source === 'daily' && (address.value ?? '') > currentDay())
    return <DeadEnd title={t('Not yet')}>{t('That day has not begun.')}</DeadEnd>;
  return (
    <div>
      <Heading title={view.rules.title} detail={describeAddress(address)} />
      {session ? children({ view, address, gameKey, session }) : <Loading load={load} />}
      {Boolean(load.error) && <HomeButton />}
    </div>
  );
}
