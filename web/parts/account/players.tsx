/** The list of the device's players, and the dialogs that it leads to. */
import type { VNode } from 'preact';
import { now } from '../../days';
import { t } from '../../language';
import { linkTo } from '../../links/links';
import { isPending } from '../../state/game';
import { isUnused } from '../../state/player';
import { closeDialog, openDialog } from '../../state/sign-in';
import { gamesIn, type State } from '../../state/state';
import { device, store } from '../../state/tab';
import { triesToHandIn } from '../../state/try';
import { Action } from '../buttons';
import { Dialog } from '../dialog';
import { Form } from '../form';
import { PlayerLabel } from '../header';
import { checkName, Failure, NameField, useRequests } from '../request';
import { SignIn } from './sign-in';
import { SignOut } from './sign-out';

const close = (): unknown => store.update(closeDialog);

export function AccountDialog({ dialog }: { dialog: NonNullable<State['dialog']> }): VNode {
  if (dialog.is === 'sign-in') return <SignIn key={dialog.key} givenKey={dialog.key} />;
  if (dialog.is === 'sign-out') return <SignOut />;
  if (dialog.is === 'add') return <AddPlayer />;
  return (
    <Dialog title={t('Who is playing?')} onCancel={close}>
      <PlayerList />
      {!isUnused(store.state) && (
        <Action run={() => store.update(openDialog('sign-out'))}>{t('Sign out on this device')}</Action>
      )}
      <Action run={close}>{t('Close')}</Action>
    </Dialog>
  );
}

export function PlayerList(): VNode {
  return (
    <>
      <ul class="players">
        {device.stores.map((own) => (
          <li key={own.slot}>
            <button type="button" aria-current={own === store && !device.asking} onClick={() => device.choose(own)}>
              <PlayerLabel of={own} /> <small>{describeWaiting(own.state)}</small>
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <Action run={() => store.update(openDialog('add'))}>{t('Add a player')}</Action>
        <Action run={() => store.update(openDialog('sign-in'))}>{t('I already play')}</Action>
      </div>
    </>
  );
}

/** What a player should know before the device is put away. */
function describeWaiting(state: State): string | undefined {
  if (state.profile.signedOutBy) return t('Signed out');
  if (triesToHandIn(state, now()).length > 0) return t('Not handed in yet');
  const isUnsent = gamesIn(state, 'try').some(({ saved }) => isPending(saved));
  return isUnsent ? t('Not sent yet') : undefined;
}

function AddPlayer(): VNode {
  const requests = useRequests();
  function add(fields: Record<string, string>): void {
    const name = checkName(requests, fields.player);
    if (name === undefined) return;
    if (device.stores.some(({ state }) => state.profile.name?.text === name)) {
      requests.refuse(t('Somebody on this device already has this name.'));
      return;
    }
    device.add(name);
    // An invite stays open for the new player. Any other screen was about the last one.
    if (!store.state.link.startsWith('#/join/')) location.assign(linkTo('', {}));
  }
  return (
    <Dialog title={t('Add a player')} onCancel={close}>
      <Form class="stack" onSend={add}>
        <NameField label={t('Name')} name="player" />
        {/* On a private site nobody plays before joining a club. */}
        {!store.state.siteIsPrivate && (
          <p class="soft">
            {t(
              'Until this player joins a club, anyone who can open the leaderboards sees the name. After that it stays in the club.',
            )}
          </p>
        )}
        <Failure words={requests.failure} />
        <div class="row">
          <Action run={close}>{t('Cancel')}</Action>
          <button type="submit" class="primary">
            {t('Add')}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
