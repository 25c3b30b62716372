import type { ComponentChildren, VNode } from 'preact';

/** A form's values by name. Fields that share a name, such as ticked boxes, come joined. */
export type Fields = Record<string, string>;

export function fieldsOf(form: HTMLFormElement, submitter?: HTMLElement | null): Fields {
  const data = new FormData(form, submitter);
  return Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join('')]));
}

interface Props {
  class: string;
  /** The button that was pressed is a field too. */
  onSend(fields: Fields): void;
  onInput?(): void;
  children: ComponentChildren;
}

export function Form({ onSend, ...form }: Props): VNode {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        onSend(fieldsOf(event.currentTarget, event.submitter));
      }}
    />
  );
}
