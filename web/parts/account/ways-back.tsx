/** The controls with which a player prepares for losing this browser: making a passkey, and saving the private link. */
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { t } from '../../language';
import { fullLink, linkTo } from '../../links/links';
import { markKeyShown } from '../../state/sign-in';
import type { Player } from '../../state/state';
import { store } from '../../state/tab';
import { Action, CopyButton } from '../buttons';
import { LinkCard } from '../link-card';
import { Failure, useRequests } from '../request';
import { createPasskey, explainPasskeyFailure } from './passkeys';

/** The only way to a private link, so that every key which may have been saved is marked as shown. */
function usePrivateLink({ key }: Player): string {
  useLayoutEffect(() => {
    store.update(markKeyShown);
  }, [key]);
  return fullLink(linkTo('me/:secret', { secret: key }));
}

export function PrivateLinkCard({ player }: { player: Player }): VNode {
  return <LinkCard label={t('Private link')} link={usePrivateLink(player)} />;
}

export function CopyPrivateLink({ player }: { player: Player }): VNode {
  return <CopyButton label={t('Copy my private link')} text={usePrivateLink(player)} primary />;
}

export function CreatePasskey({ primary, onCreated }: { primary?: boolean; onCreated?(): void }): VNode {
  const requests = useRequests((error) => explainPasskeyFailure(error, t('No passkey was made.')));
  return (
    <>
      <Action run={() => requests.send(createPasskey, onCreated)} enabled={!requests.busy} primary={primary}>
        {t('Create a passkey')}
      </Action>
      <Failure words={requests.failure} />
    </>
  );
}
