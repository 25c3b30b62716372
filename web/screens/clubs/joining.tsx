/** The two ways into a club: starting one, and an invite. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Client, hasCode } from '../../../shared/api/client';
import { MAX_MEMBERS } from '../../../shared/api/limits';
import type { Club } from '../../../shared/api/types';
import type { ClubRule } from '../../../shared/engine/club-rule';
import { currentLanguage, rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { AlreadyPlay } from '../../parts/account/already-play';
import { DeviceClubs } from '../../parts/account/device-clubs';
import { KeepSafe } from '../../parts/account/keep-safe';
import { Action } from '../../parts/buttons';
import { useNextChallenge } from '../../parts/challenges/progress';
import { KeptFields, readDraft, saveDraft } from '../../parts/drafts';
import { Form } from '../../parts/form';
import { Heading, HomeButton, Name } from '../../parts/heading';
import { PasteInvite } from '../../parts/link-card';
import { Loading, useQuery } from '../../parts/loading';
import { explain } from '../../parts/refusals';
import { checkName, Failure, NameField, type Requests, useRequests } from '../../parts/request';
import { meQuery } from '../../state/me';
import { hasPlayed, nameOf, suggestedName } from '../../state/player';
import { client } from '../../state/queries';
import { sender } from '../../state/sender';
import { openDialog, renewOffer } from '../../state/sign-in';
import { store } from '../../state/tab';
import { describeRule, RuleChoice, ruleNamed } from './rule';
import { Places } from './summary';

export function ClubsScreen(): VNode {
  const me = useQuery(meQuery());
  const requests = useRequests();
  const [counts, setCounts] = useState(ruleNamed(readDraft('clubs/rule')));
  function choose(rule: ClubRule): void {
    saveDraft('clubs/rule', rule);
    setCounts(rule);
  }
  function start(fields: Record<string, string>): void {
    const name = checkName(requests, fields.club);
    if (name === undefined) return;
    // The server would answer with the existing club, as it must for a request that is sent twice.
    if (me.value?.clubs.some((club) => club.name === name && club.ownerId === store.state.player?.id)) {
      requests.refuse(t('You already have a club with this name.'));
      return;
    }
    enter(
      requests,
      { name: fields.player },
      (own) => own.call('createClub', { body: { name, counts, language: currentLanguage() } }),
      ({ id }) => {
        saveDraft('clubs/club', '');
        store.update(renewOffer);
        location.assign(linkTo('club/:id', { id }));
      },
    );
  }
  return (
    <div class="narrow">
      <Heading title={t('Clubs')} />
      <AlreadyPlay />
      {store.state.player && !me.value && <Loading load={me} />}
      {me.value && <Places clubs={me.value.clubs} />}
      <DeviceClubs />
      <Form class="card stack" onSend={start}>
        <h2>{t('Start a club')}</h2>
        <p class="soft">{t('A private weekly table for your family, office or class.')}</p>
        <KeptFields form="clubs">
          <NameField label={t('Club name')} name="club" />
          <OwnName />
        </KeptFields>
        <RuleChoice chosen={counts} onChoose={choose} />
        <WhoSeesName />
        <Submit label={t('Start the club')} requests={requests} />
      </Form>
      <section class="card stack">
        <h2>{t('Join a club')}</h2>
        <PasteInvite />
      </section>
    </div>
  );
}

export function JoinScreen({ id, invite }: { id: string; invite: string }): VNode {
  const name = nameOf(store.state);
  const me = useQuery(meQuery());
  const [joined, setJoined] = useState<Club>();
  const preview = useQuery(
    joined
      ? undefined
      : { queryKey: ['invite', id, invite], queryFn: () => client.call('previewClub', { id, body: { invite } }) },
  );
  const requests = useRequests();
  function join(fields: Record<string, string>): void {
    const newcomer = { name: fields.player, invitation: { club: id, invite } };
    async function ask(own: Client): Promise<{ club: Club }> {
      const reply = await own.call('joinClub', { id, body: { invite } });
      // The first to join an empty club is its founder, whose language its posts take. A failure leaves them in English.
      if (preview.value?.owner === null)
        await own.call('renameClub', { id, body: { language: currentLanguage() } }).catch(() => {});
      return reply;
    }
    enter(requests, newcomer, ask, setJoined);
  }

  if (joined) return <Welcome club={joined} />;
  const isDead = hasCode(preview.error, 'wrong-invite', 'not-found');
  const guestHasPlayed = !name && hasPlayed(store.state);
  const someoneNew = (name || guestHasPlayed) && !isDead && (
    <Action run={() => store.update(openDialog('add'))}>{t('Join as someone new')}</Action>
  );
  // People use the invite in their chat as the way back to the club, even after it has been replaced.
  const own = !requests.busy && me.value?.clubs.find((club) => club.id === id);
  if (own) {
    return (
      <div class="narrow">
        <Heading title={own.name} isName />
        <p>{rich('{name} is already in this club.', { name: <Name>{name}</Name> })}</p>
        <a class="button primary" href={linkTo('club/:id', { id })}>
          {t('See the table')}
        </a>
        {someoneNew}
      </div>
    );
  }
  if (store.state.player && !me.value && !me.error && !requests.busy && !requests.failure) return <Loading load={me} />;
  const club = isDead ? undefined : preview.value;
  return (
    <div class="narrow">
      <Heading title={isDead ? t('This invite does not work') : t('You are invited to a club')} />
      {isDead && <p>{explain(preview.error)}</p>}
      {!isDead && !club && <Loading load={preview} />}
      {club && (
        <Form class="card stack" onSend={join}>
          <h2>
            <Name>{club.name}</Name>
          </h2>
          <p>
            {club.owner === null
              ? t('Nobody has joined yet, so you will be its owner.')
              : rich('{count, plural, one {# member} other {# members}}, run by {owner}.', {
                  count: club.members,
                  owner: <Name>{club.owner}</Name>,
                })}{' '}
            {club.members >= MAX_MEMBERS && <b>{t('This club is full.')}</b>}
          </p>
          <p class="soft">
            {t('Everyone gets the same small puzzles each day, and one try at each. The most points in a week wins.')}
          </p>
          {guestHasPlayed && (
            <p>
              {t(
                'Somebody has played on this device without signing in. If it was you, those moves become your one try.',
              )}
            </p>
          )}
          <KeptFields form="join">
            <OwnName />
          </KeptFields>
          {name && (
            <p>
              {rich('You join as {name}.', {
                name: (
                  <b>
                    <Name>{name}</Name>
                  </b>
                ),
              })}
            </p>
          )}
          <WhoSeesName />
          <Submit label={t('Join the club')} requests={requests} />
        </Form>
      )}
      {someoneNew}
      <AlreadyPlay />
      {isDead && <HomeButton />}
    </div>
  );
}

function WhoSeesName(): VNode {
  return (
    <p class="soft">
      {t(
        'The club and the site’s owner will see your name. Others see “Club player”, unless you change that in your profile.',
      )}
    </p>
  );
}

function Welcome({ club }: { club: Club }): VNode {
  const next = useNextChallenge()?.rules;
  return (
    <div class="narrow">
      <Heading title={t('You have joined')} />
      <section class="card stack">
        <h2>
          <Name>{club.name}</Name>
        </h2>
        <p>
          {describeRule(club.counts)} {t('Anything that you have played since Monday is already in its table.')}
        </p>
        {next && (
          <a class="button primary" href={linkTo('challenge/:kind', { kind: next.name })}>
            {t('Play today’s {game}', { game: next.title })}
          </a>
        )}
        <a class="button" href={linkTo('club/:id', { id: club.id })}>
          {t('See the table')}
        </a>
      </section>
      <KeepSafe />
    </div>
  );
}

function Submit({ label, requests }: { label: string; requests: Requests }): VNode {
  return (
    <>
      <Failure words={requests.failure} />
      <button type="submit" class="primary" aria-disabled={requests.busy}>
        {label}
      </button>
    </>
  );
}

function OwnName(): VNode | null {
  return nameOf(store.state) ? null : (
    <NameField label={t('Your name')} name="player" initial={suggestedName(store.state)} />
  );
}

/**
 * Starts or joins a club. A newcomer becomes a player first. Nobody is named before they are a member,
 * because until then the public leaderboards would show the name.
 */
function enter(
  requests: Requests,
  newcomer: { name: string | undefined; invitation?: { club: string; invite: string } },
  ask: (own: Client) => Promise<{ club: Club }>,
  then: (club: Club) => void,
): void {
  const name = checkName(requests, newcomer.name ?? nameOf(store.state));
  if (name === undefined) return;
  const [ownClient, ownSender] = [client, sender];
  requests.send(async () => {
    await ownSender.ensurePlayer(undefined, newcomer.invitation && { ...newcomer.invitation, name });
    const { club } = await ask(ownClient);
    // A name that cannot be sent now stays in the state, and the sender tries again later.
    await ownSender.ensurePlayer(name).catch(() => {});
    return club;
  }, then);
}
