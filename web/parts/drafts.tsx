/** A draft is what was typed or chosen in a form. It lasts as long as the tab, so Back and a reload restore it. */
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import * as v from 'valibot';
import { StoredValues } from '../state/storage';
import { store } from '../state/tab';

/** The drafts by name, under the slot of the player who typed them. */
const drafts = new StoredValues(() => sessionStorage, { name: 'drafts', schema: v.record(v.string(), v.string()) });

export function readDraft(name: string): string | undefined {
  return drafts.read(store.slot)?.[name];
}

export function saveDraft(name: string, text: string): void {
  drafts.write(store.slot, { ...drafts.read(store.slot), [name]: text });
}

/** A tab keeps only its current player's drafts, so none outlasts a sign-out, even one that the tab was not open for. */
export function dropOthersDrafts(): void {
  for (const [slot] of drafts.all()) if (slot !== store.slot) drafts.remove(slot);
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
