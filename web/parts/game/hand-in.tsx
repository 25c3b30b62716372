/** The last question of a game, and the name that goes with it. */

import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { parseName } from '../../../shared/text/name';
import { suggestedName } from '../../state/player';
import { store } from '../../state/tab';
import { Action } from '../buttons';
import { readDraft, saveDraft } from '../drafts';
import { Form } from '../form';
import { explainBadName } from '../refusals';

/** Every hand-in form shares one draft, so a name that is half typed survives a reload, Back and the dialog. */
const NAME_DRAFT = 'hand-in/name';

interface FormProps {
  asksName: boolean;
  /** The words on the button. */
  confirm: string;
  /** The name is null where none was asked for. */
  onHandIn(name: string | null): void;
  onCancel?(): void;
  children?: ComponentChildren;
  /** Shown under the buttons. */
  footer?: ComponentChildren;
}

export function HandInForm({ asksName, confirm, onHandIn, onCancel, children, footer }: FormProps): VNode {
  const [flaw, setFlaw] = useState('');
  function send({ name: typed }: Record<string, string>): void {
    const name = typed === undefined ? undefined : parseName(typed);
    if (name && !name.ok) {
      setFlaw(explainBadName());
      return;
    }
    saveDraft(NAME_DRAFT, '');
    onHandIn(name?.value ?? null);
  }
  return (
    <Form class="stack" onSend={send}>
      {children}
      {asksName && (
        <label class="field">
          Your name, for the leaderboard
          <input
            name="name"
            required
            autocomplete="nickname"
            enterKeyHint="done"
            aria-invalid={flaw !== ''}
            defaultValue={readDraft(NAME_DRAFT) || suggestedName(store.state)}
            onInput={(event) => {
              saveDraft(NAME_DRAFT, event.currentTarget.value);
              setFlaw('');
            }}
          />
        </label>
      )}
      {flaw && (
        <p class="flaw" role="alert">
          {flaw}
        </p>
      )}
      <div class="row">
        {onCancel && <Action run={onCancel}>Cancel</Action>}
        <button type="submit" class="primary">
          {confirm}
        </button>
      </div>
      {footer}
    </Form>
  );
}

/** The form over the page, open for as long as it is drawn. Escape cancels it. */
export function HandInDialog({ title, ...form }: FormProps & { title: string; onCancel(): void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector('input')?.select();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class="card hand-in" aria-labelledby={id} onCancel={form.onCancel}>
      <h2 id={id}>{title}</h2>
      <HandInForm {...form} />
    </dialog>
  );
}
