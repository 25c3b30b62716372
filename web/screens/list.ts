/** The table from links to screens. Each screen's code is fetched separately. The first pattern that matches wins. */
import type { ComponentType } from 'preact';
import { loadLazyComponents } from '../kinds/lazy';
import { matchLink } from '../links/links';
import type { LinkParameters, LinkPattern } from '../links/patterns';
import { withStyles } from './styles';

const LOADERS: { [Pattern in LinkPattern]: () => Promise<ComponentType<LinkParameters<Pattern>>> } = {
  '': async () => (await import('./home/home')).Home,
  'challenge/:kind/:date': async () => (await import('./challenge/challenge')).ChallengeScreen,
  'challenge/:kind': async () => (await import('./challenge/challenge')).TodaysChallenge,
  'practice/:kind/:date': async () => (await import('./challenge/challenge')).PracticeScreen,
  'practice/:kind/:date/review': async () => (await import('./challenge/challenge')).PracticeReviewScreen,
  'train/:kind': async () =>
    (await Promise.all([import('./training/training'), loadLazyComponents()]))[0].TrainingScreen,
  free: async () => (await import('./free-play/free-play')).FreePlayScreen,
  me: async () => (await import('./profile/profile')).ProfileScreen,
  'me/:secret': async () => (await import('../parts/account/sign-in')).PrivateLinkScreen,
  site: async () => (await import('./site/site')).SiteScreen,
  clubs: async () => (await import('./clubs/joining')).ClubsScreen,
  'join/:id/:invite': async () => (await import('./clubs/joining')).JoinScreen,
  'club/:id': async () => (await import('./clubs/club')).ClubScreen,
  'club/:id/members': async () => (await import('./clubs/manage')).ManageScreen,
  ':kind/random': async () => (await import('./free-play/choosing')).RandomBoard,
  ':kind/past': async () => (await import('./challenge/calendar')).CalendarScreen,
  ':kind/own': async () => (await import('./free-play/own-board')).OwnBoard,
  // The result screen is fetched with the game, so that a player who goes offline while playing can still see it.
  ':address': async () => (await Promise.all([import('./free-play/play'), import('./free-play/scores')]))[0].PlayScreen,
  'scores/:address': async () => (await import('./free-play/scores')).ScoresScreen,
  'replay/:game/:address': async () => (await import('./free-play/replay')).ReplayScreen,
  'challenge/:kind/:date/:game': async () => (await import('./free-play/replay')).ChallengeReplayScreen,
};

export interface Screen {
  readonly link: string;
  load(): Promise<ComponentType>;
}

export const SCREENS: readonly Screen[] = Object.entries(LOADERS).map(([link, loader]) => {
  // The type of LOADERS has checked each screen's props against its pattern, so from here on one type serves for all.
  const loadCode = loader as Screen['load'];
  const load = link === '' ? loadCode : (): Promise<ComponentType> => withStyles(loadCode());
  return { link, load: /:(address|date)/.test(link) ? asPuzzleScreen(load) : load };
});

/** A screen whose link names a puzzle also needs the check of that link, and the kinds' lazy components. */
function asPuzzleScreen(load: Screen['load']): Screen['load'] {
  return async () => {
    const [Shown, { withLinkCheck }] = await Promise.all([load(), import('./link-check'), loadLazyComponents()]);
    return withLinkCheck(Shown);
  };
}

const GATE_SCREENS = { asking: 'WhoIsPlaying', 'signed-out': 'SignedOut', private: 'PrivateSite' } as const;

export type Gate = keyof typeof GATE_SCREENS;

export const GATES: readonly Screen[] = Object.entries(GATE_SCREENS).map(([link, name]) => ({
  link,
  load: async () => (await withStyles(import('./gates')))[name],
}));

/** A private link passes every gate, and an invite passes that of a private site. */
function passes(link: string, gate: Gate | undefined): boolean {
  return !gate || link === 'me/:secret' || (gate === 'private' && link === 'join/:id/:invite');
}

export function findScreen(hash: string, gate?: Gate): { screen: Screen; parameters: object } | undefined {
  for (const screen of SCREENS.filter(({ link }) => passes(link, gate))) {
    const parameters = matchLink(screen.link, hash);
    if (parameters) return { screen, parameters };
  }
  const screen = GATES.find(({ link }) => link === gate);
  return screen && { screen, parameters: {} };
}
