/** A draft is what was typed or chosen in a form. It lasts as long as the tab, so Back and a reload restore it. */
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const PREFIX = 'gridgames:draft:';

/** Drafts are also kept in memory, for a browser that blocks sessionStorage. */
const drafts = new Map<string, string>();

export function readDraft(name: string): string | undefined {
  try {
    return drafts.get(name) ?? sessionStorage.getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined;
  }
}

export function saveDraft(name: string, text: string): void {
  drafts.set(name, text);
  try {
    sessionStorage.setItem(PREFIX + name, text);
  } catch {
    // Without storage, the draft lasts until a reload.
  }
}

/** A draft belongs to whoever typed it, so a change of player calls this. */
export function clearDrafts(): void {
  drafts.clear();
  try {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
  } catch {
    // Without storage, the drafts were only in memory.
  }
}

/**
 * Saves and restores a draft of every named input among its children, so that a kind's own fields need no code for it.
 */
export function KeptFields({ form, children }: { form: string; children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  const inputs = (): HTMLInputElement[] => [...(box.current?.querySelectorAll<HTMLInputElement>('input[name]') ?? [])];
  const isCheckbox = (input: HTMLInputElement): boolean => input.type === 'checkbox';
  const nameOf = (input: HTMLInputElement): string =>
    `${form}/${input.name}${isCheckbox(input) ? `/${input.value}` : ''}`;
  useLayoutEffect(() => {
    for (const input of inputs()) {
      const draft = readDraft(nameOf(input));
      if (draft === undefined) continue;
      if (isCheckbox(input)) input.checked = draft === 'true';
      else input.value = draft;
    }
  }, [form]);
  function save(): void {
    for (const input of inputs()) saveDraft(nameOf(input), isCheckbox(input) ? `${input.checked}` : input.value);
  }
  return (
    <div ref={box} class="stack" onInput={save}>
      {children}
    </div>
  );
}
