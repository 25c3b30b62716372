/** The form for choosing a random board. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Rules } from '../../../shared/engine/kind';
import { sizeLimits } from '../../../shared/text/board-text';
import { MoveLimitField, NumberField } from '../../kinds/fields';
import { viewOf } from '../../kinds/list';
import { t } from '../../language';
import type { Address } from '../../links/address';
import { findAddressFlaw } from '../../links/flaws';
import { playLink } from '../../links/links';
import { newSeed } from '../../links/seeds';
import { KeptFields } from '../../parts/drafts';
import { Form } from '../../parts/form';
import { Heading } from '../../parts/heading';
import { Failure } from '../../parts/request';

export function RandomBoard({ kind }: { kind: string }): VNode {
  const { rules, RandomFields } = viewOf(kind);
  const [flaw, setFlaw] = useState<string>();
  function play({ classic, rows, cols, moveLimit, ...own }: Record<string, string>): void {
    // A number field also takes "10.0", "010" and "1e1".
    const numbers = Object.entries(classic ? { moveLimit } : { rows, cols, moveLimit }).filter(([, typed]) => typed);
    const options = {
      ...(!classic && own),
      ...Object.fromEntries(numbers.map(([name, typed]) => [name, `${Number(typed)}`])),
    };
    const address: Address = classic
      ? { kind, source: 'classic', options }
      : { kind, source: 'seed', value: newSeed({ kind, options }), options };
    const unticked = !classic && document.querySelector('fieldset:not(:has(:checked)) legend');
    const found = unticked
      ? t('{group}: choose at least one.', { group: unticked.textContent ?? '' })
      : findAddressFlaw(address);
    setFlaw(found);
    if (!found) location.assign(playLink(address));
  }
  return (
    <div class="narrow">
      <Heading title={rules.title} detail={t('Random board')} />
      <Form class="card stack" onSend={play} onInput={() => setFlaw(undefined)}>
        <KeptFields form={`${kind}/random`}>
          {RandomFields ? <RandomFields /> : <SizeFields rules={rules} />}
          <MoveLimitField rules={rules} />
        </KeptFields>
        <Failure words={flaw} />
        <button type="submit" class="primary">
          {t('Play a random board')}
        </button>
        {rules.moveLimit && (
          <button type="submit" name="classic" value="yes" formNoValidate>
            {t('Play the classic board with this limit')}
          </button>
        )}
      </Form>
    </div>
  );
}

/** For a kind whose boards come in a few sizes, and that has no fields of its own. */
function SizeFields({ rules: { format } }: { rules: Rules }): VNode | null {
  const { minRows, maxRows, minCols, maxCols } = sizeLimits(format);
  return format.maxSize ? (
    <div class="row">
      <NumberField label={t('Rows')} name="rows" min={minRows} max={maxRows} initial={minRows} />
      <NumberField label={t('Columns')} name="cols" min={minCols} max={maxCols} initial={minCols} />
    </div>
  ) : null;
}
