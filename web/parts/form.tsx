import type { ComponentChildren, VNode } from 'preact';
import type { Rules } from '../../shared/engine/kind';

interface Props {
  class: string;
  /** Fields that share a name, such as ticked boxes, come joined. The button that was pressed is a field too. */
  onSend(fields: Record<string, string>): void;
  children: ComponentChildren;
}

export function Form({ onSend, ...form }: Props): VNode {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget, event.submitter);
        onSend(Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join('')])));
      }}
    />
  );
}

interface NumberProps {
  label: string;
  name: string;
  min: number;
  max: number;
  initial: number;
}

export function NumberField({ label, initial, ...input }: NumberProps): VNode {
  return (
    <label class="field">
      {label}
      <input type="number" inputMode="numeric" required defaultValue={`${initial}`} {...input} />
    </label>
  );
}

/** Nothing for a kind that has no move limit. */
export function MoveLimitField({ rules: { moveLimit } }: { rules: Rules }): VNode | null {
  return (
    moveLimit && (
      <NumberField label="Move limit" name="moveLimit" min={0} max={moveLimit.max} initial={moveLimit.default} />
    )
  );
}
