/** The screen for inviting to a club and looking after it. */

import type { VNode } from 'preact';
import type { Club } from '../../../shared/api/types';
import type { ClubRule } from '../../../shared/engine/club-rule';
import { rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { AskFirst } from '../../parts/confirm';
import { Form } from '../../parts/form';
import { Name } from '../../parts/heading';
import { checkName, Failure, NameField, useRequests } from '../../parts/request';
import { client } from '../../state/queries';
import { store } from '../../state/tab';
import { ChatSettings } from './chat';
import { Freshness, Invite, WithClub } from './frame';
import { Members } from './members';
import { useChat, useMembers } from './queries';
import { useQuestions } from './question';
import { describeRule, RuleChoice } from './rule';
import type { Standings } from './standings';
import { MemberName } from './tables';

export function ManageScreen({ id }: { id: string }): VNode {
  return (
    <WithClub id={id}>
      {({ week, isStale }) => {
        const isOwner = week.club.ownerId === store.state.player?.id;
        return (
          <>
            <a class="club-link" href={linkTo('club/:id', { id })}>
              {t('Back to the table')}
            </a>
            <Freshness week={week} />
            {/* An earlier reading may hold a dead invite, or a member who has just been removed. */}
            {!isStale && <Invite club={week.club}>{isOwner && <NewInvite club={week.club} />}</Invite>}
            {!isStale && <Members week={week} />}
            {isOwner && <ChatSettings club={week.club} />}
            {isOwner && <Settings club={week.club} />}
            <WaysOut week={week} isOwner={isOwner} />
          </>
        );
      }}
    </WithClub>
  );
}

function NewInvite({ club: { id, invite } }: { club: Club }): VNode {
  const requests = useRequests();
  return (
    <>
      <AskFirst
        label={t('Replace the link')}
        enabled={!requests.busy}
        title={t('Replace the invite link?')}
        confirm={t('Replace')}
        onConfirm={() => requests.send(() => client.call('replaceInvite', { id, body: { invite } }))}
      >
        {t('The old link and its code stop working for everyone who has yet to join. The members stay.')}
      </AskFirst>
      <Failure words={requests.failure} />
    </>
  );
}

function Settings({ club }: { club: Club }): VNode {
  const { id } = club;
  const { ask, shown, requests } = useQuestions();
  function rename(fields: Record<string, string>): void {
    const name = checkName(requests, fields.club);
    if (name === undefined || name === club.name) return;
    ask({
      title: rich('Rename the club to {name}?', { name: <Name>{name}</Name> }),
      cost: t('Every member will see the new name. The table and the invite link stay as they are.'),
      confirm: t('Rename'),
      send: () => client.call('renameClub', { id, body: { name } }),
    });
  }
  const changeRule = (counts: ClubRule): void =>
    ask({
      title: t('Change which days count?'),
      cost: `${describeRule(counts)} ${t('That goes for this week too, so its table may change. Past weeks and their titles stay as they are.')}`,
      confirm: t('Change'),
      send: () => client.call('renameClub', { id, body: { counts } }),
    });
  return (
    <section class="card stack" aria-label={t('Settings')}>
      <Form class="row one-line" onSend={rename}>
        <NameField label={t('Club name')} name="club" initial={club.name} />
        <button type="submit">{t('Rename')}</button>
      </Form>
      <RuleChoice chosen={club.counts} onChoose={changeRule} />
      {shown}
    </section>
  );
}

function WaysOut({ week: { club, rows }, isOwner }: { week: Standings; isOwner: boolean }): VNode {
  const { id } = club;
  const requests = useRequests();
  const playerId = store.state.player?.id ?? '';
  const name = <Name>{club.name}</Name>;
  const heir = useMembers(id).value?.find((member) => member.leftWeek === null && member.id !== playerId);
  const chat = useChat(isOwner ? id : undefined).value?.chat;
  const chatEnds = chat && !chat.stopped && t('The daily post in your chat ends.');
  const goOut = (ask: () => Promise<unknown>): Promise<void> =>
    requests.send(ask, () => location.replace(linkTo('clubs', {})));
  return (
    <div class="row">
      <AskFirst
        label={t('Leave club')}
        enabled={!requests.busy}
        title={rich('Leave {name}?', { name })}
        confirm={t('Leave')}
        onConfirm={() => goOut(() => client.call('removeMember', { id, playerId }))}
      >
        {rows.length === 1
          ? t('You are its only member, so the club is deleted with its past weeks. You keep your own results.')
          : t(
              'You leave this week’s table, and past weeks keep your results and titles. You can come back by an invite link.',
            )}{' '}
        {isOwner && heir && rich('{name} becomes the owner.', { name: <MemberName player={heir} /> })} {chatEnds}
      </AskFirst>
      {isOwner && (
        <AskFirst
          label={t('Delete club')}
          enabled={!requests.busy}
          title={rich('Delete {name}?', { name })}
          confirm={t('Delete')}
          onConfirm={() => goOut(() => client.call('deleteClub', { id }))}
        >
          {t('Its tables, past weeks and titles go for every member, for good. Everyone keeps their own results.')}{' '}
          {chatEnds}
        </AskFirst>
      )}
      <Failure words={requests.failure} />
    </div>
  );
}
