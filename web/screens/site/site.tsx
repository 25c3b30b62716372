/** The page of the site's owner: whether the site is well, how much it is played, its players and its settings. */
import type { VNode } from 'preact';
import { hasCode } from '../../../shared/api/client';
import type { Replies } from '../../../shared/api/routes';
import { formatList, formatTime, t } from '../../language';
import { AlreadyPlay } from '../../parts/account/already-play';
import { challengeViews } from '../../parts/challenges/progress';
import { Chart } from '../../parts/chart';
import { DeadEnd, Heading } from '../../parts/heading';
import { LoadStatus, useQuery } from '../../parts/loading';
import { client } from '../../state/queries';
import { store } from '../../state/tab';
import { Players } from './players';

type Site = Replies['getSite'];

export function SiteScreen(): VNode {
  const { player } = store.state;
  const load = useQuery(player && { queryKey: ['site', player.id], queryFn: () => client.call('getSite', {}) });
  const site = load.value;
  if (!player || hasCode(load.error, 'not-the-site-owner')) {
    return (
      <div class="narrow">
        <DeadEnd title={t('Nothing here')}>{t('Only the site’s owner can open this page.')}</DeadEnd>
        <AlreadyPlay />
      </div>
    );
  }
  return (
    <div>
      <Heading title={t('Your site')} />
      <LoadStatus load={load} />
      {site && (
        <div class="columns">
          <div class="stack">
            {!load.error && <Health {...site} />}
            <Tries {...site} />
            <Settings {...site} />
          </div>
          <Players />
        </div>
      )}
    </div>
  );
}

function Health({ problems, timerRanAt, backedUpAt }: Site): VNode {
  const when = (time: string | null): string =>
    time ? formatTime(time, { dateStyle: 'medium', timeStyle: 'short' }) : t('Never');
  const backupFails = problems.includes('backup');
  return (
    <section class={`card stack ${problems.length > 0 ? 'unwell' : 'well'}`}>
      <h2>{problems.length > 0 ? t('The site needs your attention') : t('The site is well')}</h2>
      {problems.includes('timer') && (
        <p>
          {t('The timer has not finished a run for an hour, so boards and posts may be late. The site’s log says why.')}
        </p>
      )}
      {backupFails && <p>{t('Backups are failing. Check that the disk has room. The site’s log says more.')}</p>}
      <dl class="facts">
        <dt>{t('Last timer run')}</dt>
        <dd>{when(timerRanAt)}</dd>
        {(backedUpAt || backupFails) && (
          <>
            <dt>{t('Last backup')}</dt>
            <dd>{when(backedUpAt)}</dd>
          </>
        )}
      </dl>
    </section>
  );
}

function Tries({ days }: Site): VNode {
  const series = challengeViews().map(({ rules: { name, title } }) => ({
    name: title,
    values: days.map(({ tries }) => tries[name] ?? null),
  }));
  return (
    <Chart title={t('Tries each day')} dates={days.map(({ date }) => date)} dateHeading={t('Day')} series={series} />
  );
}

function Settings({ release, settings: { access, timeZone, chatHosts } }: Site): VNode {
  return (
    <section class="card stack">
      <h2>{t('Settings')}</h2>
      <dl class="facts">
        <dt>{t('Who can play')}</dt>
        <dd>{access === 'invite' ? t('Invited players') : t('Anyone')}</dd>
        <dt>{t('Time zone')}</dt>
        <dd translate={false}>{timeZone}</dd>
        {chatHosts.length > 0 && (
          <>
            <dt>{t('Extra chat servers')}</dt>
            <dd translate={false}>{formatList(chatHosts)}</dd>
          </>
        )}
        <dt>{t('Release')}</dt>
        <dd translate={false}>{release}</dd>
      </dl>
      <p class="soft">{t('Settings are changed where the site is started or deployed.')}</p>
    </section>
  );
}
