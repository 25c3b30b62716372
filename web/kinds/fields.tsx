/** Form fields for a board's options, which a kind can use among its own. */

import type { VNode } from 'preact';
import type { Rules } from '../../shared/engine/kind';
import { t } from '../language';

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

/** Draws nothing for a kind that has no move limit. */
export function MoveLimitField({ rules: { moveLimit } }: { rules: Rules }): VNode | null {
  return (
    moveLimit && (
      <NumberField label={t('Move limit')} name="moveLimit" min={0} max={moveLimit.max} initial={moveLimit.default} />
    )
  );
}
