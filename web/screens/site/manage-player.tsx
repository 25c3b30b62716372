/** The dialogs in which the site's owner renames a player, gives them a new link, or removes them. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Replies } from '../../../shared/api/routes';
import { rich, t } from '../../language';
import { fullLink, linkTo } from '../../links/links';
import { Identify } from '../../parts/account/identify';
import { releaseKey } from '../../parts/account/passkeys';
import { Action } from '../../parts/buttons';
import { Confirm } from '../../parts/confirm';
import { Dialog } from '../../parts/dialog';
import { Form } from '../../parts/form';
import { Name } from '../../parts/heading';
import { LinkCard } from '../../parts/link-card';
import { checkName, Failure, NameField, useRequests } from '../../parts/request';
import type { SignedIn } from '../../state/player';
import { client } from '../../state/queries';
import { device, store } from '../../state/tab';

export type SitePlayer = Replies['findPlayers']['players'][number];

type Act = 'link' | 'remove';

type Step =
  | { readonly is: 'choosing' | 'renaming' }
  | { readonly is: 'asking' | 'proving'; readonly act: Act }
  | { readonly is: 'linked'; readonly key: string };

const CHOOSING: Step = { is: 'choosing' };

export function ManagePlayer({ player, facts, onClose }: { player: SitePlayer; facts: VNode; onClose(): void }): VNode {
  const { id } = player;
  const name = <Name>{player.name}</Name>;
  const requests = useRequests();
  const [step, setStep] = useState(CHOOSING);
  const back = (): void => setStep(CHOOSING);

  function perform(act: Act): void {
    back();
    if (act === 'remove') requests.send(() => client.call('removePlayer', { id }), onClose);
    else {
      requests.send(
        () => client.call('linkPlayer', { id }),
        ({ key }) => setStep({ is: 'linked', key }),
      );
    }
  }
  function rename(fields: Record<string, string>): void {
    const name = checkName(requests, fields.player);
    if (name !== undefined) requests.send(() => client.call('renamePlayer', { id, body: { name } }), onClose);
  }

  if (step.is === 'proving') return <OwnerProof onProven={() => perform(step.act)} onCancel={back} />;
  if (step.is === 'asking') {
    const { act } = step;
    const answers = {
      // Anyone can choose the owner's name on a shared device, so there the owner proves who they are.
      onConfirm: () => (device.stores.length > 1 ? setStep({ is: 'proving', act }) : perform(act)),
      onCancel: back,
    };
    return act === 'link' ? (
      <Confirm title={rich('Show a new link for {name}?', { name })} confirm={t('Show the link')} {...answers}>
        {t('Whoever opens it can play as them. Their other devices stay signed in.')}
      </Confirm>
    ) : (
      <Confirm title={rich('Remove {name} from the site?', { name })} confirm={t('Remove')} {...answers}>
        {t(
          'Their profile and results go for good. A club that they own passes to its longest-standing member, or is deleted if it has none.',
        )}
      </Confirm>
    );
  }
  return (
    <Dialog key={step.is} title={name} description={facts} onCancel={onClose}>
      {step.is === 'linked' && (
        <>
          <p>{t('Have them scan this with their own device, or send it only to them.')}</p>
          <LinkCard label={t('Private link')} link={fullLink(linkTo('me/:secret', { secret: step.key }))} />
        </>
      )}
      {step.is === 'renaming' && (
        <Form class="row one-line" onSend={rename}>
          <NameField label={t('Name')} name="player" initial={player.name} />
          <button type="submit" class="primary" aria-disabled={requests.busy}>
            {t('Save')}
          </button>
        </Form>
      )}
      {step.is === 'choosing' && (
        <>
          <Action run={() => setStep({ is: 'renaming' })}>{t('Rename')}</Action>
          {!player.siteOwner && (
            <>
              <Action run={() => setStep({ is: 'asking', act: 'link' })} enabled={!requests.busy}>
                {t('Give a new link')}
              </Action>
              <Action run={() => setStep({ is: 'asking', act: 'remove' })} enabled={!requests.busy}>
                {t('Remove')}
              </Action>
            </>
          )}
        </>
      )}
      <Failure words={requests.failure} />
      <Action run={onClose}>{t('Close')}</Action>
    </Dialog>
  );
}

function OwnerProof({ onProven, onCancel }: { onProven(): void; onCancel(): void }): VNode {
  function check(found: SignedIn): string | undefined {
    releaseKey(found);
    if (found.id !== store.state.player?.id) return t('That is not the owner’s passkey or link.');
    onProven();
    return undefined;
  }
  return (
    <Identify
      title={t('Is it really you?')}
      description={t('Others play on this device too.')}
      onFound={check}
      onCancel={onCancel}
    />
  );
}
