/** The last question of a game, and the name that goes with it. */
import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { parseName } from '../../../shared/text/name';
import { t } from '../../language';
import { Action } from '../buttons';
import { readDraft, saveDraft } from '../drafts';
import { Form } from '../form';
import { explainBadName } from '../refusals';
import { Failure } from '../request';

/** The name is kept as a draft, so that one that is half typed survives a reload, Back and the dialog. */
const NAME_DRAFT = 'hand-in/name';

interface Props {
  /** Set where the form asks for a name. `audience` is a sentence that says who will see it. */
  name?: { suggestion: string; audience: string };
  /** The words on the button. */
  confirm: string;
  /** The name is null where none was asked for. */
  onHandIn(name: string | null): void;
  onCancel?(): void;
  children?: ComponentChildren;
}

export function HandInForm({ name, confirm, onHandIn, onCancel, children }: Props): VNode {
  const [refused, setRefused] = useState(false);
  const audienceId = useId();
  function send({ name: typed }: Record<string, string>): void {
    const parsed = typed === undefined ? undefined : parseName(typed);
    if (parsed && !parsed.ok) {
      setRefused(true);
      return;
    }
    saveDraft(NAME_DRAFT, '');
    onHandIn(parsed?.value ?? null);
  }
  return (
    <Form class="stack" onSend={send}>
      {children}
      {name && (
        <>
          <label class="field">
            {t('Your name')}
            <input
              name="name"
              required
              autocomplete="off"
              enterKeyHint="done"
              aria-invalid={refused}
              aria-describedby={audienceId}
              defaultValue={readDraft(NAME_DRAFT) || name.suggestion}
              onInput={(event) => {
                saveDraft(NAME_DRAFT, event.currentTarget.value);
                setRefused(false);
              }}
            />
          </label>
          <p id={audienceId} class="soft">
            {name.audience}
          </p>
        </>
      )}
      <Failure words={refused && explainBadName()} />
      <div class="row">
        {onCancel && <Action run={onCancel}>{t('Cancel')}</Action>}
        <button type="submit" class="primary">
          {confirm}
        </button>
      </div>
    </Form>
  );
}
