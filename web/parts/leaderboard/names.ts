/** The names on a challenge's leaderboard, where the API hides those of players who are not listed. */
import { UNLISTED_NAME } from '../../../shared/text/name';
import { t } from '../../language';
import { nameOf } from '../../state/player';
import { store } from '../../state/tab';
import type { Row } from './ranking';

/** Names by player id. */
export type KnownNames = ReadonlyMap<string, string>;

/** A player sees their own name and those of their club-mates, whether listed or not. */
export function displayName({ playerId, name }: Row, clubmates?: KnownNames): string {
  if (playerId === undefined || name !== UNLISTED_NAME) return name;
  const known = playerId === store.state.player?.id ? nameOf(store.state) : clubmates?.get(playerId);
  return known ?? t('Club player');
}
