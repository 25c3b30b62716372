/** Starts the page: what stands around every screen, and the browser's events that change the state. */
import { type ComponentType, render, type VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { Action } from './parts/buttons';
import { DeadEnd, Missing } from './parts/heading';
import { Loading, useQuery } from './parts/loading';
import { dropStrayInput } from './parts/stray-input';
import { findScreen, SCREENS, type Screen } from './screens/list';
import { restoreLastAction } from './state/game';
import { explain, refreshQueries } from './state/queries';
import { dropOldGames, inEveryGame, troubleOf } from './state/state';
import { sender, store } from './state/tab';

const loaded = new Map<Screen, ComponentType>();

async function load(screen: Screen): Promise<void> {
  loaded.set(screen, await screen.load());
}

function App(): VNode {
  const [state, setState] = useState(store.state);
  useLayoutEffect(() => store.listen(() => setState(store.state)), []);
  const trouble = troubleOf(state);
  return (
    <>
      <header>
        <a href="#/">gridgames</a>
        <p role="status">{state.storageFailing && 'This browser is not saving. Keep this tab open.'}</p>
      </header>
      <main>
        <LinkedScreen key={state.link} link={state.link} />
        <div class="banner" role="status">
          {Boolean(trouble) && (
            <p>
              <span>
                <b>Out of touch.</b> {explain(trouble)}{' '}
                {state.storageFailing ? 'Keep this tab open.' : 'No move is lost.'}
              </span>
              <Action run={resume}>Retry</Action>
            </p>
          )}
        </div>
      </main>
    </>
  );
}

function LinkedScreen({ link }: { link: string }): VNode {
  // Preact calls the callback with a `this` of its own, which `reportError` would refuse.
  const [fault] = useErrorBoundary((error) => reportError(error));
  const found = findScreen(link);
  const Shown = found && loaded.get(found.screen);
  const code = useQuery(found && !Shown ? { key: link, read: () => load(found.screen) } : undefined);
  useLayoutEffect(() => {
    // The other screens follow, so that they open at once, and without a connection.
    if (Shown) Promise.allSettled(SCREENS.map(load));
  }, [Shown]);
  if (fault) return <DeadEnd title="Something went wrong">This screen could not be drawn.</DeadEnd>;
  if (!found) return <Missing />;
  if (Shown) return <Shown {...found.parameters} />;
  // A browser remembers a failed import until the page is reloaded.
  return <Loading load={{ ...code, refetch: () => location.reload() }} what="this screen" />;
}

function resume(): void {
  store.update(dropOldGames);
  sender.resume();
  refreshQueries();
}

dropStrayInput();
render(<App />, document.body);
resume();
addEventListener('hashchange', () => {
  scrollTo(0, 0);
  store.update((state) => ({ ...state, link: location.hash }));
});
addEventListener('storage', () => store.update(inEveryGame(restoreLastAction)));
// Without Web Locks, focus is the only sign that another window, which was doing the sending, may have been closed.
for (const event of ['online', 'focus']) addEventListener(event, resume);
// A phone may end a hidden tab without warning, and a tab that comes back may find that another left work behind.
document.addEventListener('visibilitychange', () => (document.hidden ? sender.flush() : resume()));
