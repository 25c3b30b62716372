/** A club's members, whom its owner can remove or replace. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatDay, formatTime, rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { Action } from '../../parts/buttons';
import { AskToSend } from '../../parts/confirm';
import { useHistoryState } from '../../parts/history-state';
import { Loading, useQuery } from '../../parts/loading';
import { client } from '../../state/queries';
import { store } from '../../state/tab';
import { type ListedMember, useMembers } from './queries';
import { byName, describePeriod, matches, nameWithTag, type Standings, weekFrom } from './standings';
import { isMe, MemberName, titleOfKind } from './tables';

/** A longer list gets a search field, and shows this many matches. */
const LISTED = 12;

export function Members({ week }: { week: Standings }): VNode {
  const { id, ownerId } = week.club;
  const [sought, setSought] = useState('');
  const [most, setMost] = useHistoryState('members', LISTED);
  const isOwner = ownerId === store.state.player?.id;
  const load = useMembers(id);
  // An earlier reading may hold a member who has just been removed.
  if (!load.value || load.error) return <Loading load={load} />;
  const all = load.value.toSorted(byName);
  const members = all.filter(({ leftWeek }) => leftWeek === null);
  const found = members.filter((member) => matches(member, sought));
  const former = all.filter((member) => member.leftWeek !== null && matches(member, sought));

  const row = (member: ListedMember): VNode => (
    <li key={member.id}>
      <span>
        <MemberName player={member} /> <small class="member-facts">{describeMember(member, week)}</small>
      </span>
      {isOwner && !isMe({ player: member }) && (
        <div>
          <Replace clubId={id} member={member} members={members} />{' '}
          {member.leftWeek === null ? <Remove clubId={id} member={member} /> : <Erase clubId={id} member={member} />}
        </div>
      )}
    </li>
  );
  return (
    <section class="card stack">
      <h2>
        {t('Members')} <small>{members.length}</small>
      </h2>
      {(members.length > LISTED || sought) && (
        <label class="field">
          {t('Find a member')}
          <input type="search" value={sought} onInput={(event) => setSought(event.currentTarget.value)} />
        </label>
      )}
      <ul class="members">{found.slice(0, most).map(row)}</ul>
      {found.length === 0 && (
        <p class="soft" role="status">
          {t('No member has that name.')}
        </p>
      )}
      {found.length > most && (
        <Action run={() => setMost(Number.MAX_SAFE_INTEGER)}>{t('Show all {count}', { count: found.length })}</Action>
      )}
      {members.some(({ tag }) => tag) && (
        <p class="soft">
          {rich(
            'A tag tells members with one name apart. Anyone can change their name in their <link>profile</link>.',
            {
              link: (text) => <a href={linkTo('me', {})}>{text}</a>,
            },
          )}{' '}
          {isOwner && t('If two rows are one person, press Replace beside the one that joined first.')}
        </p>
      )}
      {isOwner && former.length > 0 && (
        <details>
          <summary>{t('Former members')}</summary>
          <ul class="members">{former.map(row)}</ul>
        </details>
      )}
    </section>
  );
}

/** Namesakes also get the time of day and their last game, which tell the owner which of two rows is the old one. */
function describeMember(member: ListedMember, { club, rows }: Standings): string {
  const last = rows.find(({ player }) => player.id === member.id)?.results.at(-1);
  const facts = [
    isMe({ player: member }) && t('you'),
    member.id === club.ownerId && t('owner'),
    describeJoining(member),
    member.tag && last && t('last played {weekday}', { weekday: formatDay(last.date, { weekday: 'short' }) }),
  ];
  return facts.filter(Boolean).join(' · ');
}

function describeJoining({ joinedAt, firstWeek, tag }: ListedMember): string | undefined {
  const parts = { dateStyle: 'medium', timeStyle: tag ? 'short' : undefined } as const;
  if (joinedAt) return t('joined {date}', { date: formatTime(joinedAt, parts) });
  return firstWeek ? t('joined in the week of {date}', { date: formatDay(firstWeek) }) : undefined;
}

interface ActProps {
  clubId: string;
  member: ListedMember;
}

/** Every row's buttons look alike, so a screen reader gets words that name the member. */
function RowLabel({ shown, spoken }: { shown: string; spoken: string }): VNode {
  return (
    <>
      <span aria-hidden="true">{shown}</span>
      <span class="unseen">{spoken}</span>
    </>
  );
}

const newInvite = (): string => t('The invite link is replaced, so the old one stops working for everyone.');

function Remove({ clubId: id, member }: ActProps): VNode {
  return (
    <AskToSend
      title={rich('Remove {name}?', { name: <MemberName player={member} /> })}
      label={<RowLabel shown={t('Remove')} spoken={t('Remove {name}', { name: nameWithTag(member) })} />}
      confirm={t('Remove')}
      send={({ erase }) => client.call('removeMember', { id, playerId: member.id, query: { erase: Boolean(erase) } })}
    >
      {t('They leave this week’s table and can no longer see the club. Past weeks keep their results and titles.')}{' '}
      {newInvite()}
      <label class="tick">
        <input type="checkbox" name="erase" />
        {t('They cheated: erase them from past weeks too, for good')}
      </label>
    </AskToSend>
  );
}

function Erase({ clubId: id, member }: ActProps): VNode {
  return (
    <AskToSend
      title={rich('Erase {name}?', { name: <MemberName player={member} /> })}
      label={<RowLabel shown={t('Erase')} spoken={t('Erase {name}', { name: nameWithTag(member) })} />}
      confirm={t('Erase')}
      send={() => client.call('removeMember', { id, playerId: member.id, query: { erase: true } })}
    >
      {t('This is for a cheat. Their results leave every past week for good, and their titles go to the next best.')}{' '}
      {newInvite()}
    </AskToSend>
  );
}

interface ReplaceProps extends ActProps {
  members: readonly ListedMember[];
}

function Replace(props: ReplaceProps): VNode {
  const { clubId: id, member } = props;
  return (
    <AskToSend
      title={rich('Replace {name}?', { name: <MemberName player={member} /> })}
      label={<RowLabel shown={t('Replace')} spoken={t('Replace {name}', { name: nameWithTag(member) })} />}
      confirm={t('Replace')}
      send={({ by = '' }) => client.call('replaceMember', { id, playerId: member.id, body: { by } })}
    >
      <NewRow {...props} />
    </AskToSend>
  );
}

/** No member is chosen at first, because a replacement cannot be undone. */
function NewRow({ clubId: id, member: old, members }: ReplaceProps): VNode {
  const others = members.filter((other) => other !== old);
  const [by, setBy] = useState('');
  const queryFn = () => client.call('previewReplacement', { id, playerId: old.id, query: { by } });
  const load = useQuery(by ? { queryKey: ['replacement', id, old.id, by], queryFn } : undefined);
  const { results = [], weeks = [] } = load.value ?? {};
  const lines = [
    ...results.map(({ kind, date, ...points }) =>
      t('{game} on {weekday}: the new row’s {dropped} gives way to the old row’s {kept}.', {
        game: titleOfKind(kind),
        weekday: formatDay(date, { weekday: 'long' }),
        ...points,
      }),
    ),
    ...weeks.map(({ monday, ...points }) =>
      t('{week}: {dropped} gives way to {kept}.', { week: describePeriod(weekFrom(monday)), ...points }),
    ),
  ];
  return (
    <>
      {t(
        'This is for someone who lost their way back in and joined again. The old row’s results and titles go to the new row, for good, and the old player leaves the club. In a past week with both rows, the better one stands.',
      )}
      <label class="field">
        {t('Their new row')}
        <select name="by" required value={by} onChange={(event) => setBy(event.currentTarget.value)}>
          <option value="">{t('Choose a member')}</option>
          {others.map((other) => (
            <option key={other.id} value={other.id} translate={false}>
              {[nameWithTag(other), other.tag && describeJoining(other)].filter(Boolean).join(' · ')}
            </option>
          ))}
        </select>
      </label>
      <div class="giving-way" aria-live="polite">
        {by && !load.value && <Loading load={load} />}
        {load.value && lines.length === 0 && <p>{t('No result of this week or the last four gives way.')}</p>}
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
    </>
  );
}
