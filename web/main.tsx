/** Starts the page: what stands around every screen, and the browser's events that change the state. */
import { type ComponentType, render, type VNode } from 'preact';
import { useErrorBoundary, useLayoutEffect, useState } from 'preact/hooks';
import { languageFor, onLanguageChange, setLanguage, t } from './language';
import { dropOthersDrafts } from './parts/drafts';
import { keepFocus } from './parts/focus';
import { Header } from './parts/header';
import { DeadEnd, Missing } from './parts/heading';
import { enterHistoryEntry, trackHistoryState } from './parts/history-state';
import { LanguageChoice } from './parts/language-choice';
import { Loading, useQuery } from './parts/loading';
import { LostPlayer } from './parts/lost-player';
import { dropStrayInput } from './parts/stray-input';
import { surviveTranslation } from './parts/translation';
import { findScreen, GATES, type Gate, SCREENS, type Screen } from './screens/list';
import { withStyles } from './screens/styles';
import { abortSlowRequests } from './state/connection';
import { challengesQuery } from './state/me';
import { codeQuery, type Query, queryClient, refreshQueries } from './state/queries';
import { gateOf } from './state/sign-in';
import { dropOldGames, followLink, type State } from './state/state';
import { device, onSwitch, store } from './state/tab';

const DIALOGS = codeQuery('dialogs', () => withStyles(import('./parts/account/players')));

/** The links whose screens end with the choice of language: home, the profile and an invite. */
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
  // The page learns that a site is private only from a refusal, and not every screen makes a request, so a visitor without
  // a key makes this one. An invite and a private link need no such check, since they are open to strangers.
  useQuery(player || challenges || gate || /^#\/(join|me)\//.test(link) || dialog ? undefined : challengesQuery());
  return (
    <>
      <Header onRetry={retry} />
      <main key={store.slot}>
        <LostPlayer />
        <LinkedScreen key={link} link={link} gate={gate} />
        {dialog && <LazyDialog dialog={dialog} />}
      </main>
      {!device.asking && (gate || OFFERS_LANGUAGES.test(link)) && <LanguageChoice />}
    </>
  );
}

/** The only way to fetch a script again: a browser remembers a failed import until the page is reloaded. */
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
    // The other screens are fetched now, so that each opens at once, and without a connection.
    for (const screen of [...SCREENS, ...GATES]) queryClient.prefetchQuery(screenQuery(screen));
    queryClient.prefetchQuery(DIALOGS);
  }, [Shown]);
  if (fault) return <DeadEnd title={t('Something went wrong.')}>{t('This screen could not be drawn.')}</DeadEnd>;
  if (!found) return <Missing />;
  return Shown ? <Shown {...found.parameters} /> : <Loading load={{ ...code, refetch: reload }} />;
}

/** Catches up after the page was closed, hidden or offline. */
function resume(): void {
  device.updateAll(dropOldGames);
  import('./state/sender').then(({ resumeSending }) => resumeSending());
  refreshQueries();
}

/** For Retry, and for a connection that has come back: a request that hangs is given up and made again. */
function retry(): void {
  abortSlowRequests();
  resume();
}

const followLanguage = (): Promise<void> => setLanguage(languageFor(store.state.profile.language));

/** All that the page can show if no language could be fetched, so its words cannot come from `t`. */
function offerReload(): void {
  const textContent = 'The page could not be loaded. Try again ↻';
  document.body.append(Object.assign(document.createElement('button'), { textContent, onclick: reload }));
}

// The page has a dark theme of its own. Dark Reader's would leave pale letters on pale pieces.
document.head.append(Object.assign(document.createElement('meta'), { name: 'darkreader-lock' }));
dropStrayInput();
trackHistoryState();
surviveTranslation();
keepFocus();
resume();
followLanguage().then(() => render(<App />, document.body), offerReload);
device.listen(() => followLanguage().catch(() => {}));
dropOthersDrafts();
onSwitch(dropOthersDrafts);
addEventListener('hashchange', () => {
  enterHistoryEntry();
  store.update(followLink(location.hash));
});
addEventListener('online', retry);
// Without Web Locks, focus is the only sign that another window, which was doing the sending, may have been closed.
addEventListener('focus', resume);
document.addEventListener('visibilitychange', () => {
  if (document.hidden) return device.hide();
  device.show();
  resume();
});
import('./install/register').then(
  ({ registerServiceWorker }) => registerServiceWorker(),
  () => {},
);
