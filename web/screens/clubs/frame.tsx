/** What a club's two screens share: the way in, keeping up to date, and the invite. */

import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { hasCode } from '../../../shared/api/client';
import type { Club } from '../../../shared/api/types';
import { formatWait, t } from '../../language';
import { fullLink, linkTo } from '../../links/links';
import { AlreadyPlay } from '../../parts/account/already-play';
import { DeviceClubs } from '../../parts/account/device-clubs';
import { Action } from '../../parts/buttons';
import { Heading } from '../../parts/heading';
import { LinkCard } from '../../parts/link-card';
import { LoadStatus } from '../../parts/loading';
import { useTime } from '../../parts/time';
import { nameOf } from '../../state/player';
import { refreshQueries, rereadExpired } from '../../state/queries';
import { store } from '../../state/tab';
import { type ReadStandings, useToday, useWeek } from './queries';

export interface OpenClub {
  week: ReadStandings;
  today: string;
  /** The latest reading failed, so `week` is an earlier one. */
  isStale: boolean;
}

/** Why the club cannot be shown, if that is so. */
function describeShutOut(error: unknown): string | undefined {
  const { state } = store;
  if (!state.player && !nameOf(state)) return t('You are not signed in.');
  if (hasCode(error, 'not-found')) return t('This club has been deleted, or part of its link is missing.');
  // A player who has just been added to the device has a name, and no key until their first move or club.
  const isOutsider = !state.player || hasCode(error, 'not-a-member');
  return isOutsider ? t('You are not a member of this club. To join, ask a member for the invite link.') : undefined;
}

/** The club's heading. It fetches this week's standings, then draws the rest. */
export function WithClub({ id, children }: { id: string; children(club: OpenClub): VNode }): VNode {
  const today = useToday();
  const load = useWeek(id, today.value);
  const refusal = describeShutOut(load.error);
  const week = refusal ? undefined : load.value;
  useRereading(week);
  return (
    <div class="narrow club">
      <Heading title={week?.club.name ?? t('Club')} isName={Boolean(week)} />
      {refusal ? (
        <>
          <p>{refusal}</p>
          <DeviceClubs />
          <AlreadyPlay />
          <a class="button" href={linkTo('clubs', {})}>
            {t('Your clubs')}
          </a>
        </>
      ) : (
        <LoadStatus load={today.value ? load : today} />
      )}
      {week && today.value && children({ week, today: today.value, isStale: Boolean(load.error) })}
    </div>
  );
}

/** Every reading costs the site's owner money, so they grow rarer and then stop. */
const REREAD_AFTER_SECONDS = [5, 15, 30, 60, 120, 240, 360, 600];

/**
 * Reads an open club again for ten minutes. For its owner, a new member starts that afresh, since more tend to follow.
 * If it did for everyone, a class that joins together would read the table every five seconds on every phone.
 */
function useRereading(week: ReadStandings | undefined): void {
  const isOpen = week !== undefined;
  const membersSeenByOwner = week?.club.ownerId === store.state.player?.id ? week?.rows.length : undefined;
  useEffect(() => {
    const reread = (): unknown => document.hidden || rereadExpired();
    const timers = isOpen ? REREAD_AFTER_SECONDS.map((seconds) => setTimeout(reread, seconds * 1000)) : [];
    return () => timers.forEach(clearTimeout);
  }, [isOpen, membersSeenByOwner]);
}

/** Says how old the screen's figures are. */
export function Freshness({ week }: { week: ReadStandings }): VNode {
  const ageMs = useTime() - week.readAt;
  return (
    <div class="table-note freshness">
      <small>
        {ageMs < 60_000 ? t('Updated just now') : t('Updated {wait} ago', { wait: formatWait(ageMs - 59_999) })}
      </small>
      <Action run={refreshQueries}>{t('Refresh')}</Action>
    </div>
  );
}

export function Invite({ club: { id, invite }, children }: { club: Club; children?: ComponentChildren }): VNode {
  return (
    <section class="card stack">
      <h2>{t('Invite people')}</h2>
      <p class="soft">{t('Anyone who opens this link or scans the code can join. They need only a name.')}</p>
      <LinkCard label={t('Invite link')} link={fullLink(linkTo('join/:id/:invite', { id, invite }))} />
      {children}
    </section>
  );
}
