/** Starts the page: what stands around every screen, and the browser's events that change the state. */
import { type ComponentType, render, type VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { languageFor, onLanguageChange, setLanguage, t } from './language';
import { clearDrafts } from './parts/drafts';
import { keepFocus } from './parts/focus';
import { Header } from './parts/header';
import { DeadEnd, Missing } from './parts/heading';
import { enterHistoryEntry, trackHistoryState } from './parts/history-state';
import { LanguageChoice } from './parts/language-choice';
import { Loading, useQuery } from './parts/loading';
import { dropStrayInput } from './parts/stray-input';
import { surviveTranslation } from './parts/translation';
import { findScreen, GATES, type Gate, SCREENS, type Screen } from './screens/list';
import { withStyles } from './screens/styles';
import { abortSlowRequests } from './state/connection';
import { challengesQuery } from './state/me';
import { codeQuery, type Query, queryClient, refreshQueries } from './state/queries';
import { restoreLastAction } from './state/replies';
import { gateOf } from './state/sign-in';
import { type Change, dropOldGames, followLink, inEveryGame, type State } from './state/state';
import { device, onSwitch, store } from './state/tab';

const DIALOGS = codeQuery('dialogs', () => withStyles(import('./parts/account/players')));

/** Home, the profile and an invite. */
const OFFERS_LANGUAGES = /^#?\/?(me|join\/.*)?$/;

function screenQuery({ link, load }: Screen): Query<ComponentType> {
  return codeQuery(`#/${link}`, load);
}

function App(): VNode {
  const [, setDraws] = useState(0);
  const draw = (): void => setDraws((draws) => draws + 1);
  useLayoutEffect(() => device.listen(draw), []);
  useLayoutEffect(() => onLanguageChange(draw), []);
  const { link, dialog, player, challenges } = store.state;
  const gate = device.asking ? 'asking' : gateOf(store.state);
  // Only a refusal tells that a site is private, and not every screen makes a request. An invite is open to a stranger.
  useQuery(player || challenges || gate || /^#\/(join|me)\//.test(link) || dialog ? undefined : challengesQuery());
  return (
    <>
      <Header onRetry={retry} />
      <main key={store.slot}>
        <LinkedScreen key={link} link={link} gate={gate} />
        {dialog && <LazyDialog dialog={dialog} />}
      </main>
      {!device.asking && (gate || OFFERS_LANGUAGES.test(link)) && <LanguageChoice />}
    </>
  );
}

/** A browser remembers a failed import until the page is reloaded. */
const reload = (): void => location.reload();

function LazyDialog({ dialog }: { dialog: NonNullable<State['dialog']> }): VNode | null {
  const code = useQuery(DIALOGS);
  if (code.value) return <code.value.AccountDialog dialog={dialog} />;
  return code.error ? <Loading load={{ ...code, refetch: reload }} /> : null;
}

function LinkedScreen({ link, gate }: { link: string; gate: Gate | undefined }): VNode {
  // Preact calls the callback with a `this` of its own, which `reportError` would refuse.
  const [fault] = useErrorBoundary((error) => reportError(error));
  const found = findScreen(link, gate);
  const code = useQuery(found && screenQuery(found.screen));
  const Shown = code.value;
  useLayoutEffect(() => {
    if (!Shown) return;
    // The rest of the page follows, so that it opens at once, and without a connection.
    for (const screen of [...SCREENS, ...GATES]) queryClient.prefetchQuery(screenQuery(screen));
    queryClient.prefetchQuery(DIALOGS);
  }, [Shown]);
  if (fault) return <DeadEnd title={t('Something went wrong.')}>{t('This screen could not be drawn.')}</DeadEnd>;
  if (!found) return <Missing />;
  return Shown ? <Shown {...found.parameters} /> : <Loading load={{ ...code, refetch: reload }} />;
}

/** Takes in what other tabs have stored, and changes every player's state. */
function updateAll(change: Change): void {
  device.sync();
  for (const own of device.stores) own.update(change);
}

function resume(): void {
  updateAll(dropOldGames);
  import('./state/sender').then(({ resumeSending }) => resumeSending());
  refreshQueries();
}

/** For Retry, and for a connection that has come back: a request that hangs is given up and made again. */
function retry(): void {
  abortSlowRequests();
  resume();
}

const followLanguage = (): Promise<void> => setLanguage(languageFor(store.state.profile.language));

// The page has a dark theme of its own. Dark Reader's would leave pale letters on pale pieces.
document.head.append(Object.assign(document.createElement('meta'), { name: 'darkreader-lock' }));
dropStrayInput();
trackHistoryState();
surviveTranslation();
keepFocus();
resume();
followLanguage().then(() => render(<App />, document.body));
// Without a connection the page keeps the language that it has.
device.listen(() => followLanguage().catch(() => {}));
onSwitch(clearDrafts);
addEventListener('hashchange', () => {
  enterHistoryEntry();
  store.update(followLink(location.hash));
});
addEventListener('storage', () => updateAll(inEveryGame(restoreLastAction)));
addEventListener('online', retry);
// Without Web Locks, focus is the only sign that another window, which was doing the sending, may have been closed.
addEventListener('focus', resume);
document.addEventListener('visibilitychange', () => {
  if (document.hidden) {
    // A phone may end a hidden tab without warning.
    import('./state/sender').then(({ sender }) => sender.flush());
    device.hide();
  } else {
    device.show();
    resume();
  }
});
import('./install/register').then(
  ({ registerServiceWorker }) => registerServiceWorker(),
  () => {},
);
