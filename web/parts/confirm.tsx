/** Questions that are asked before an act which cannot easily be undone. */
import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '../language';
import { Action } from './buttons';
import { Dialog } from './dialog';
import { type Fields, fieldsOf } from './form';
import { Failure, useRequests } from './request';

interface Question {
  title: ComponentChildren;
  /** What the answer will cost. It may hold fields, which must be valid before the player can agree. */
  children: ComponentChildren;
  /** The words on the two buttons. */
  confirm: string;
  cancel?: string;
}

interface Answers {
  onConfirm(fields: Fields): void;
  /** Also called for Escape. */
  onCancel(): void;
}

/** A dialog that asks a question. Only its button agrees, so one Enter too many in a field does not. */
export function Confirm({ title, children, confirm, cancel, onConfirm, onCancel }: Question & Answers): VNode {
  const form = useRef<HTMLFormElement>(null);
  // The dialog closes before either answer acts, because nothing behind an open one can take the focus.
  const close = (): void => form.current?.closest('dialog')?.close();
  function agree(): void {
    if (!form.current?.reportValidity()) return;
    close();
    onConfirm(fieldsOf(form.current));
  }
  function decline(): void {
    close();
    onCancel();
  }
  const description = (
    <form ref={form} class="question" onSubmit={(event) => event.preventDefault()}>
      {children}
    </form>
  );
  return (
    <Dialog title={title} description={description} onCancel={onCancel}>
      <div class="row">
        <Action run={decline}>{cancel ?? t('Cancel')}</Action>
        <Action run={agree} primary>
          {confirm}
        </Action>
      </div>
    </Dialog>
  );
}

/** A question, with the button that asks it. */
interface Asking extends Question {
  label: ComponentChildren;
  enabled?: boolean;
}

export function AskFirst({ label, enabled, onConfirm, ...question }: Asking & Pick<Answers, 'onConfirm'>): VNode {
  const [asking, setAsking] = useState(false);
  function agree(fields: Fields): void {
    setAsking(false);
    onConfirm(fields);
  }
  return (
    <>
      <Action run={() => setAsking(true)} enabled={enabled}>
        {label}
      </Action>
      {asking && <Confirm {...question} onConfirm={agree} onCancel={() => setAsking(false)} />}
    </>
  );
}

interface Sending {
  send(fields: Fields): Promise<unknown>;
  /** Not called if the player has gone to another screen meanwhile. */
  onDone?(): void;
}

/** A button that asks before it changes something on the server, and says so if that fails. */
export function AskToSend({ send, onDone, enabled = true, ...asking }: Asking & Sending): VNode {
  const requests = useRequests();
  return (
    <>
      <AskFirst
        {...asking}
        enabled={enabled && !requests.busy}
        onConfirm={(fields) => requests.send(() => send(fields), onDone)}
      />
      <Failure words={requests.failure} />
    </>
  );
}
