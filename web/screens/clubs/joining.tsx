/** The two ways into a club: starting one, and an invite. */
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { hasCode } from '../../../shared/api/client';
import { type Club, MAX_MEMBERS } from '../../../shared/api/types';
import type { ClubRule } from '../../../shared/engine/club-rule';
import { counted } from '../../../shared/text/text';
import { linkTo } from '../../links/links';
import { AlreadyPlay } from '../../parts/account/already-play';
import { KeepSafe } from '../../parts/account/keep-safe';
import { KeptFields, readDraft, saveDraft } from '../../parts/drafts';
import { Form } from '../../parts/form';
import { Heading, HomeButton, Name } from '../../parts/heading';
import { PasteLink } from '../../parts/link-card';
import { Loading, useQuery } from '../../parts/loading';
import { LostPlayer } from '../../parts/lost-player';
import { explain } from '../../parts/refusals';
import { checkName, Failure, NameField, type Requests, useRequests } from '../../parts/request';
import { ensurePlayer, meQuery } from '../../state/me';
import { nameOf, suggestedName } from '../../state/player';
import { client } from '../../state/queries';
import type { Invitation } from '../../state/sending';
import { renewOffer } from '../../state/sign-in';
import { store } from '../../state/tab';
import { useNextChallenge } from '../challenge/progress';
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
      requests.refuse('You already have a club with this name. Open it above, or choose another name.');
      return;
    }
    enter(
      requests,
      { name: fields.player },
      () => client.call('createClub', { body: { name, counts } }),
      ({ id }) => {
        saveDraft('clubs/club', '');
        store.update(renewOffer);
        location.assign(linkTo('club/:id', { id }));
      },
    );
  }
  return (
    <div class="narrow">
      <Heading title="Clubs" />
      <LostPlayer />
      <AlreadyPlay />
      {store.state.player && !me.value && <Loading load={me} what="your clubs" />}
      {me.value && <Places clubs={me.value.clubs} />}
      <Form class="card stack" onSend={start}>
        <h2>Start a club</h2>
        <p class="soft">A private weekly table for your family, office or class.</p>
        <KeptFields form="clubs">
          <NameField label="Club name" name="club" />
          <OwnName />
        </KeptFields>
        <RuleChoice chosen={counts} onChoose={choose} />
        <Submit label="Start the club" requests={requests} />
      </Form>
      <section class="card stack">
        <h2>Join a club</h2>
        <PasteLink
          label="Paste its invite link"
          pattern={/join\/([\w-]+)\/([\w-]+)/}
          refusal="That is not an invite link. Ask a member to copy it from the club’s screen."
          onFound={(id, invite) => location.assign(linkTo('join/:id/:invite', { id, invite }))}
        />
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
  // People use the invite in their chat as the way back to the club, even after it has been replaced.
  const isMember = !requests.busy && !joined && me.value?.clubs.some((club) => club.id === id);
  useLayoutEffect(() => {
    if (isMember && location.hash === store.state.link) location.replace(linkTo('club/:id', { id }));
  }, [isMember]);
  function join(fields: Record<string, string>): void {
    const newcomer = { name: fields.player, invitation: { club: id, invite } };
    enter(requests, newcomer, () => client.call('joinClub', { id, body: { invite } }), setJoined);
  }

  if (joined) return <Welcome club={joined} />;
  const isDead = hasCode(preview.error, 'wrong-invite', 'not-found');
  const club = isDead ? undefined : preview.value;
  const mayBeMember = isMember || (store.state.player && !me.value && !me.error);
  return (
    <div class="narrow">
      <Heading title={isDead && !mayBeMember ? 'This invite does not work' : 'You are invited to a club'} />
      <LostPlayer />
      {isDead && !mayBeMember && <p>{explain(preview.error)}</p>}
      {!isDead && !club && <Loading load={preview} what="the invite" />}
      {club && (
        <Form class="card stack" onSend={join}>
          <h2>
            <Name>{club.name}</Name>
          </h2>
          {club.owner === null ? (
            <p>Nobody has joined yet, so you will be its owner.</p>
          ) : (
            <p>
              {counted(club.members, 'member')}, run by <Name>{club.owner}</Name>.{' '}
              {club.members >= MAX_MEMBERS && <b>It is full until someone leaves.</b>}
            </p>
          )}
          <p class="soft">
            Everyone gets the same small puzzles each day, and one try at each. The most points in a week wins.
          </p>
          <KeptFields form="join">
            <OwnName />
          </KeptFields>
          <p class="soft">
            {name && (
              <>
                You join as <Name>{name}</Name>.{' '}
              </>
            )}
            The club will see your name and your points.
          </p>
          <Submit label="Join the club" requests={requests} />
        </Form>
      )}
      <AlreadyPlay />
      {isDead && <HomeButton />}
    </div>
  );
}

function Welcome({ club }: { club: Club }): VNode {
  const next = useNextChallenge()?.rules;
  return (
    <div class="narrow">
      <Heading title="You have joined" />
      <section class="card stack">
        <h2>
          <Name>{club.name}</Name>
        </h2>
        <p>{describeRule(club.counts)} Anything that you have played since Monday is already in its table.</p>
        {next && (
          <a class="button primary" href={linkTo('challenge/:kind', { kind: next.name })}>
            Play today’s {next.title}
          </a>
        )}
        <a class="button" href={linkTo('club/:id', { id: club.id })}>
          See the table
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
    <NameField label="Your name" name="player" initial={suggestedName(store.state)} />
  );
}

/** A newcomer, who has typed a name, becomes a player first. */
function enter(
  requests: Requests,
  newcomer: { name: string | undefined; invitation?: Invitation },
  ask: () => Promise<{ club: Club }>,
  then: (club: Club) => void,
): void {
  const name = checkName(requests, newcomer.name ?? nameOf(store.state));
  if (name === undefined) return;
  requests.send(async () => {
    await ensurePlayer(name, newcomer.invitation);
    return (await ask()).club;
  }, then);
}
