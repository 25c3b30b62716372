import { type PgMove, STAR } from '../../../shared/kinds/pg/rules';
import { t } from '../../language';
import type { LessonPlan } from '../view';

export const lessons: readonly LessonPlan<PgMove>[] = [
  {
    id: 'steering',
    about: STAR,
    board: ['RKT', '*BG', 'VNH'],
    moveLimit: 2,
    moves: ['right', 'right'],
    words: () => t('Lead the star to the prize.'),
  },
  {
    id: 'prizes',
    about: STAR,
    board: ['PRG', '*PG', 'VKT'],
    moveLimit: 3,
    moves: ['right', 'right', 'up'],
    words: () => t('G scores 5, and P scores 1. Moves are few, so choose well.'),
  },
];
