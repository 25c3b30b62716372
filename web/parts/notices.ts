/** The words for each notice: why a game changed without its player. */
import { t } from '../language';
import type { Notice } from '../state/game';

const WORDS: Record<Notice['code'], (name: string) => string> = {
  'changed-elsewhere': () => t('This game was changed elsewhere. The board now shows what the server has.'),
  unranked: () => t('This game took a hint, so it is not ranked.'),
  'gone-on-elsewhere': () => t('Your try has gone on from another device, and now has the moves made there.'),
  'begun-elsewhere': () =>
    t('You already had a try on another device, so that one stands. The moves made here are dropped.'),
  'not-handed-in': () => t('Your try has gone on from another device, so it was not handed in.'),
  'handed-in-elsewhere': () => t('Your try was handed in on another device, and that is the one that counts.'),
  'too-late': () => t('Your hand-in arrived after the challenge had closed, so it does not count.'),
  'named-elsewhere': (name) => t('You had already given a name on another device, so you stay “{name}”.', { name }),
  'site-reset': () => t('The site has been reset, and has drawn a new board.'),
  refused: () => t('The server refused that. The board now shows what it has.'),
};

export function describeNotice(notice: Notice | null): string | undefined {
  return notice ? WORDS[notice.code](notice.name ?? '') : undefined;
}
