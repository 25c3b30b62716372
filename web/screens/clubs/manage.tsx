/** The screen for inviting to a club and looking after it. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Club } from '../../../shared/api/types';
import type { ClubRule } from '../../../shared/engine/club-rule';
import { rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { AskToSend, Confirm } from '../../parts/confirm';
import { Form } from '../../parts/form';
import { Name } from '../../parts/heading';
import { checkName, Failure, NameField, useRequests } from '../../parts/request';
import { client } from '../../state/queries';
import { store } from '../../state/tab';
import { ChatSettings } from './chat';
import { Freshness, Invite, WithClub } from './frame';
import { Members } from './members';
import { useChat, useMembers } from './queries';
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
  return (
    <AskToSend
      label={t('Replace the link')}
      title={t('Replace the invite link?')}
      confirm={t('Replace')}
      send={() => client.call('replaceInvite', { id, body: { invite } })}
    >
      {t('The old link and its code stop working for everyone who has yet to join. The members stay.')}
    </AskToSend>
  );
}

function Settings({ club }: { club: Club }): VNode {
  const requests = useRequests();
  const [change, askAbout] = useState<{ name?: string; counts?: ClubRule }>({});
  function rename(fields: Record<string, string>): void {
    const name = checkName(requests, fields.club);
    if (name !== club.name) askAbout({ name });
  }
  const answers = {
    onCancel: () => askAbout({}),
    onConfirm(): void {
      askAbout({});
      requests.send(() => client.call('renameClub', { id: club.id, body: change }));
    },
  };
  return (
    <section class="card stack" aria-label={t('Settings')}>
      <Form class="row one-line" onSend={rename}>
        <NameField label={t('Club name')} name="club" initial={club.name} />
        <button type="submit">{t('Rename')}</button>
      </Form>
      <RuleChoice chosen={club.counts} onChoose={(counts) => askAbout({ counts })} />
      <Failure words={requests.failure} />
      {change.name && (
        <Confirm
          title={rich('Rename the club to {name}?', { name: <Name>{change.name}</Name> })}
          confirm={t('Rename')}
          {...answers}
        >
          {t('Every member will see the new name. The table and the invite link stay as they are.')}
        </Confirm>
      )}
      {change.counts && (
        <Confirm title={t('Change which days count?')} confirm={t('Change')} {...answers}>
          {describeRule(change.counts)}{' '}
          {t('That goes for this week too, so its table may change. Past weeks and their titles stay as they are.')}
        </Confirm>
      )}
    </section>
  );
}

function WaysOut({ week: { club, rows }, isOwner }: { week: Standings; isOwner: boolean }): VNode {
  const { id } = club;
  const playerId = store.state.player?.id ?? '';
  const name = <Name>{club.name}</Name>;
  const heir = useMembers(id).value?.find((member) => member.leftWeek === null && member.id !== playerId);
  const chat = useChat(isOwner ? id : undefined).value?.chat;
  const chatEnds = chat && !chat.stopped && t('The daily post in your chat ends.');
  const goOut = (): void => location.replace(linkTo('clubs', {}));
  return (
    <div class="row">
      <AskToSend
        label={t('Leave club')}
        title={rich('Leave {name}?', { name })}
        confirm={t('Leave')}
        send={() => client.call('removeMember', { id, playerId })}
        onDone={goOut}
      >
        {rows.length === 1
          ? t('You are its only member, so the club is deleted with its past weeks. You keep your own results.')
          : t(
              'You leave this week’s table, and past weeks keep your results and titles. You can come back by an invite link.',
            )}{' '}
        {isOwner && heir && rich('{name} becomes the owner.', { name: <MemberName player={heir} /> })} {chatEnds}
      </AskToSend>
      {isOwner && (
        <AskToSend
          label={t('Delete club')}
          title={rich('Delete {name}?', { name })}
          confirm={t('Delete')}
          send={() => client.call('deleteClub', { id })}
          onDone={goOut}
        >
          {t('Its tables, past weeks and titles go for every member, for good. Everyone keeps their own results.')}{' '}
          {chatEnds}
        </AskToSend>
      )}
    </div>
  );
}
