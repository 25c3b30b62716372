/** A jewel with several lines takes the first that it finds, not the richest. That surprises players, so the preview says so. */
import type { Board, Cell } from '../../../shared/engine/board';
import type { JewelsRules } from '../../../shared/kinds/jewels/rules';
import { t } from '../../language';
import type { Choice } from '../view';

export function explainChoice(rules: JewelsRules, board: Board, cell: Cell): Choice | undefined {
  const [first, ...others] = rules.triplesFrom(board, cell);
  if (!first || others.length === 0) return undefined;
  const [taken, other] = [first.points, Math.max(...others.map(({ points }) => points))];
  return {
    reason:
      taken === other
        ? t('It takes the first line it finds.')
        : t('It takes the first line it finds: +{taken}, not +{other}.', { taken, other }),
    passedOver: others.flatMap(({ cells }) => cells.slice(1)),
  };
}
