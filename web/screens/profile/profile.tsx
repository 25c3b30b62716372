/** The player's own screen. It leads with what they have achieved, and ends with their settings. */
import type { VNode } from 'preact';
import { t } from '../../language';
import { linkTo } from '../../links/links';
import { AlreadyPlay } from '../../parts/account/already-play';
import { Heading, HomeButton } from '../../parts/heading';
import { Loading, useQuery } from '../../parts/loading';
import { meQuery } from '../../state/me';
import { nameOf } from '../../state/player';
import { store } from '../../state/tab';
import { Wins } from '../clubs/summary';
import { TrainingAchievements } from '../training/summary';
import { Passkeys, PrivateLink } from './credentials';
import { Progress } from './progress';
import { Reminder } from './reminder';
import { DeleteProfile, NameSettings } from './settings';

export function ProfileScreen(): VNode {
  const { player } = store.state;
  const name = nameOf(store.state);
  const load = useQuery(meQuery());
  const me = load.value;
  // Without a connection the screen says so once, and leaves out the parts that would each say it again.
  const isReachable = !load.error;
  return (
    <div>
      <Heading title={name ?? t('Your profile')} isName={name !== undefined} />
      <div key={player?.id} class="columns">
        <div class="stack">
          {player && !isReachable && <Loading load={load} />}
          <Wins />
          <TrainingAchievements />
          {player && isReachable && <Progress />}
          {!player && <p>{t('Your first challenge starts a profile, with no password.')}</p>}
          <HomeButton />
          <AlreadyPlay />
        </div>
        <div class="stack">
          {me?.siteOwner && (
            <a class="button primary" href={linkTo('site', {})}>
              {t('Your site')}
            </a>
          )}
          {(player || name) && <NameSettings me={me} />}
          {player && isReachable && <Passkeys player={player} />}
          {player && <PrivateLink player={player} />}
          <Reminder />
          {player && <DeleteProfile player={player} />}
        </div>
      </div>
    </div>
  );
}
