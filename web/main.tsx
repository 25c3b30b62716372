/** Starts the page: what stands around every screen, and the browser's events that change the state. */
import { type ComponentType, render, type VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { PRIVATE_ATTRIBUTE } from '../shared/site';
import { browserLanguage, setLanguage } from './language';
import { Banner } from './parts/banner';
import { keepFocus } from './parts/focus';
import { DeadEnd, Missing } from './parts/heading';
import { enterHistoryEntry, trackHistoryState } from './parts/history-state';
import { Loading, useQuery } from './parts/loading';
import { dropStrayInput } from './parts/stray-input';
import { surviveTranslation } from './parts/translation';
import { findScreen, SCREENS, type Screen } from './screens/list';
import { withStyles } from './screens/styles';
import { abortSlowRequests } from './state/connection';
import { codeQuery, type Query, queryClient, refreshQueries } from './state/queries';
import { restoreLastAction } from './state/replies';
import { isLockedOut } from './state/sign-in';
import { dropOldGames, followLink, inEveryGame } from './state/state';
import { store } from './state/tab';

function screenQuery({ link, load }: Screen): Query<ComponentType> {
  return codeQuery(`#/${link}`, load);
}

function App(): VNode {
  const [state, setState] = useState(store.state);
  useLayoutEffect(() => store.listen(() => setState(store.state)), []);
  return (
    <>
      <header>
        <a href="#/" translate={false}>
          <span>gridgames</span>
        </a>
        <div class="banner" role="status">
          <Banner state={state} onRetry={retry} />
        </div>
      </header>
      <main>
        <LinkedScreen key={state.link} link={state.link} lockedOut={isLockedOut(state)} />
        {state.signIn?.is === 'open' && <LazySignIn key={state.signIn.key} givenKey={state.signIn.key} />}
      </main>
    </>
  );
}

function LazySignIn({ givenKey }: { givenKey?: string }): VNode | null {
  const code = useQuery(codeQuery('sign-in', () => withStyles(import('./parts/account/sign-in'))));
  if (code.value) return <code.value.SignIn givenKey={givenKey} />;
  return code.error ? <Loading load={{ ...code, refetch: () => location.reload() }} what="the sign-in" /> : null;
}

function LinkedScreen({ link, lockedOut }: { link: string; lockedOut: boolean }): VNode {
  // Preact calls the callback with a `this` of its own, which `reportError` would refuse.
  const [fault] = useErrorBoundary((error) => reportError(error));
  const found = findScreen(link, lockedOut);
  const code = useQuery(found && screenQuery(found.screen));
  const Shown = code.value;
  useLayoutEffect(() => {
    // The other screens follow, so that they open at once, and without a connection.
    if (Shown) for (const screen of SCREENS) queryClient.prefetchQuery(screenQuery(screen));
  }, [Shown]);
  if (fault) return <DeadEnd title="Something went wrong">This screen could not be drawn.</DeadEnd>;
  if (!found) return <Missing />;
  if (Shown) return <Shown {...found.parameters} />;
  // A browser remembers a failed import until the page is reloaded.
  return <Loading load={{ ...code, refetch: () => location.reload() }} what="this screen" />;
}

function resume(): void {
  store.update(dropOldGames);
  import('./state/sender').then(({ sender }) => sender.resume());
  refreshQueries();
}

/** For Retry, and for a connection that has come back: a request that hangs is given up and made again. */
function retry(): void {
  abortSlowRequests();
  resume();
}

// The page has a dark theme of its own. Dark Reader's would leave pale letters on pale pieces.
document.head.append(Object.assign(document.createElement('meta'), { name: 'darkreader-lock' }));
dropStrayInput();
trackHistoryState();
surviveTranslation();
keepFocus();
store.update((state) => ({ ...state, siteIsPrivate: document.documentElement.hasAttribute(PRIVATE_ATTRIBUTE) }));
resume();
setLanguage(browserLanguage()).then(() => render(<App />, document.body));
addEventListener('hashchange', () => {
  enterHistoryEntry();
  store.update(followLink(location.hash));
});
addEventListener('storage', () => store.update(inEveryGame(restoreLastAction)));
addEventListener('online', retry);
// Without Web Locks, focus is the only sign that another window, which was doing the sending, may have been closed.
addEventListener('focus', resume);
// A phone may end a hidden tab without warning, and a tab that comes back may find that another left work behind.
document.addEventListener('visibilitychange', () =>
  document.hidden ? import('./state/sender').then(({ sender }) => sender.flush()) : resume(),
);
import('./install/register').then(
  ({ registerServiceWorker }) => registerServiceWorker(),
  () => {},
);
