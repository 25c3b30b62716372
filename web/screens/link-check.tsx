import type { Attributes, ComponentType, VNode } from 'preact';
import { t } from '../language';
import type { Address } from '../links/address';
import { findAddressFlaw, findDateFlaw } from '../links/flaws';
import { playLink, TRAILING_MARKS } from '../links/links';
import { seemsCutShort } from '../links/seeds';
import { DeadEnd } from '../parts/heading';

interface Given extends Attributes {
  address?: Address;
  date?: string;
}

/** The screen, unless its link asks for something that cannot be. A doubtful link opens under a warning. */
export function withLinkCheck(Screen: ComponentType<Given>): ComponentType {
  return (given: Given): VNode => {
    const { address, date = '' } = given;
    const flaw = address ? findAddressFlaw(address) : findDateFlaw(date);
    if (flaw)
      return (
        <DeadEnd title={t('This link is not right')}>
          {flaw} {t('Part of the link may be missing.')}
        </DeadEnd>
      );
    return (
      <>
        {address?.source === 'seed' && <Doubt address={address} />}
        <Screen {...given} />
      </>
    );
  };
}

function Doubt({ address }: { address: Address }): VNode | null {
  const { value = '' } = address;
  const bare = value.replace(TRAILING_MARKS, '');
  if (bare && bare !== value) {
    return (
      <p class="doubt">
        {t('The “{marks}” at the end of this link changes the board.', { marks: value.slice(bare.length) })}{' '}
        <a href={playLink({ ...address, value: bare })}>{t('Leave it out')}</a>
      </p>
    );
  }
  return seemsCutShort(address) ? (
    <p class="doubt">{t('This link seems cut short or changed, so the board may not be the one that was shared.')}</p>
  ) : null;
}
