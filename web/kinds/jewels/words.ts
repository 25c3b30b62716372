/** The jewels' texts. A jewel that is missing here is described in the English of its definition. */
import type { Jewel } from '../../../shared/kinds/jewels/definitions';
import { t } from '../../language';

const NAMES: Readonly<Record<string, () => string>> = {
  D: () => t('diamond'),
  S: () => t('square'),
  T: () => t('triangle'),
  W: () => t('wildcard'),
  '/': () => t('slash'),
  '-': () => t('minus'),
  '+': () => t('plus'),
  '\\': () => t('backslash'),
  '|': () => t('bar'),
};

const NEEDS_BY_FAMILY: Readonly<Record<string, () => string>> = {
  diamond: () => t('A diamond needs two diamonds on a diagonal.'),
  square: () => t('A square needs two squares beside it, on one side.'),
  triangle: () => t('A triangle needs two triangles above it, or two below.'),
  wildcard: () => t('A wildcard needs a pair, or a wildcard and any jewel.'),
  maths: () => t('A maths symbol needs two more, the way that it points.'),
};

export function nameJewel({ symbol, name }: Jewel): string {
  return NAMES[symbol]?.() ?? name;
}

export function describeNeeds({ symbol, family, needs }: Jewel): string {
  return (NAMES[symbol] && NEEDS_BY_FAMILY[family]?.()) ?? t('This jewel needs {partners}.', { partners: needs });
}
