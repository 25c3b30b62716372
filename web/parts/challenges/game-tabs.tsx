import type { VNode } from 'preact';
import { t } from '../../language';
import { linkTo } from '../../links/links';
import { challengeViews } from './progress';

/** Leads to the same screen for each game that has a challenge. */
export function GameTabs({ link, kind }: { link: ':kind/past' | 'train/:kind'; kind: string }): VNode {
  return (
    <nav class="tabs" aria-label={t('Games')}>
      {challengeViews().map(({ rules: { name, title } }) => (
        <a key={name} class="button" href={linkTo(link, { kind: name })} aria-current={name === kind && 'page'}>
          {title}
        </a>
      ))}
    </nav>
  );
}
