import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../language';
import { Action, CopyButton } from '../../parts/buttons';
import { download } from '../../parts/download';
import { Failure } from '../../parts/request';
import { chatText, hasResults, type Standings, spreadsheetRows } from './standings';

/** The buttons that take a table elsewhere. There are none until someone has played. */
export function Export({ standings }: { standings: Standings }): VNode | null {
  const [failed, setFailed] = useState(false);
  async function downloadCsv(): Promise<void> {
    const csv = await import('../../../shared/text/csv').catch(() => undefined);
    setFailed(!csv);
    if (!csv) return;
    const name = `${standings.club.name} ${standings.from}.csv`;
    download(new File([csv.formatCsv(spreadsheetRows(standings))], name, { type: 'text/csv' }));
  }
  if (!standings.rows.some(hasResults)) return null;
  return (
    <div class="row">
      <CopyButton label={t('Copy as text')} text={chatText(standings)} />
      <Action run={downloadCsv}>{t('Download CSV')}</Action>
      <Failure words={failed && t('The download needs a connection. Reload the page and try again.')} />
    </div>
  );
}
