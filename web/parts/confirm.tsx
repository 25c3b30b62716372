import type { ComponentChildren, VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '../language';
import { Action } from './buttons';
import { Dialog } from './dialog';

interface Props {
  title: ComponentChildren;
  /** What the answer will cost. It may hold a field that has to be filled in. */
  children?: ComponentChildren;
  /** The words on the two buttons. */
  confirm: string;
  cancel?: string;
  onConfirm(): void;
  /** Also called for Escape. */
  onCancel(): void;
}

/** A dialog that asks a question. The focus starts on Cancel. */
export function Confirm({ title, children, confirm, cancel = t('Cancel'), onConfirm, onCancel }: Props): VNode {
  const buttons = useRef<HTMLDivElement>(null);
  const dialog = (): HTMLDialogElement | null | undefined => buttons.current?.closest('dialog');
  function answer(run: () => void): void {
    // The dialog closes first, because nothing behind an open one can take the focus.
    dialog()?.close();
    run();
  }
  function confirmIfValid(): void {
    const invalid = dialog()?.querySelector<HTMLInputElement>(':invalid');
    if (invalid) invalid.reportValidity();
    else answer(onConfirm);
  }
  return (
    <Dialog title={title} description={children} onCancel={onCancel}>
      <div ref={buttons} class="row">
        <Action run={() => answer(onCancel)}>{cancel}</Action>
        <Action run={confirmIfValid} primary>
          {confirm}
        </Action>
      </div>
    </Dialog>
  );
}

/** A button that asks its question before it acts. `label` and `enabled` are the button's. */
export function AskFirst(props: Omit<Props, 'onCancel'> & { label: string; enabled?: boolean }): VNode {
  const [asking, setAsking] = useState(false);
  function agree(): void {
    setAsking(false);
    props.onConfirm();
  }
  return (
    <>
      <Action run={() => setAsking(true)} enabled={props.enabled}>
        {props.label}
      </Action>
      {asking && <Confirm {...props} onConfirm={agree} onCancel={() => setAsking(false)} />}
    </>
  );
}
