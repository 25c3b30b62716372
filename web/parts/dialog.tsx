import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  title: ComponentChildren;
  /** A screen reader reads this out with the title. */
  description?: ComponentChildren;
  /** Called for Escape. */
  onCancel(): void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is drawn. The focus starts on its first control, and returns to where it was. */
export function Dialog({ title, description, onCancel, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // With large text, the focus on a button would scroll the title out of view.
    element?.scrollTo(0, 0);
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="card"
      aria-labelledby={id}
      aria-describedby={description ? `${id}-description` : undefined}
      onCancel={onCancel}
    >
      <h2 id={id}>{title}</h2>
      {description && <div id={`${id}-description`}>{description}</div>}
      {children}
    </dialog>
  );
}
