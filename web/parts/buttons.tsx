import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../language';

interface Props {
  run(): void;
  enabled?: boolean;
  primary?: boolean;
  /** Quick taps all count, as on Undo. Elsewhere the second tap of a double tap is dropped. */
  repeats?: boolean;
  children: ComponentChildren;
}

/** A button that keeps the focus when it stops being usable, which a disabled one does not. */
export function Action({ run, enabled = true, primary, repeats, children }: Props): VNode {
  return (
    <button
      type="button"
      class={primary ? 'primary' : undefined}
      aria-disabled={!enabled}
      data-repeats={repeats || undefined}
      onClick={() => enabled && run()}
    >
      {children}
    </button>
  );
}

/** Where the clipboard is out of reach, as it is over plain HTTP, the text is shown to be copied by hand. */
export function CopyButton({ label, text, primary }: { label: string; text: string; primary?: boolean }): VNode {
  const [outcome, setOutcome] = useState<'copied' | 'failed'>();
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('copied');
      setTimeout(setOutcome, 2500);
    } catch {
      setOutcome('failed');
    }
  }
  return (
    <>
      <Action run={copy} primary={primary}>
        <span aria-live="polite">{outcome === 'copied' ? t('Copied ✓') : label}</span>
      </Action>
      {outcome === 'failed' && (
        <label class="field wide">
          {t('Copy this')}
          <textarea readOnly rows={4} value={text} onFocus={(event) => event.currentTarget.select()} />
        </label>
      )}
    </>
  );
}
