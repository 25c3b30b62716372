import type { Cell } from '../../../shared/engine/board';
import { t } from '../../language';
import type { LessonPlan } from '../view';

const at = (row: number, col: number): Cell => ({ row, col });

export const lessons: readonly LessonPlan<Cell>[] = [
  {
    id: 'squares',
    about: 'S',
    board: ['...', 'TDT', 'SSS'],
    moves: [at(2, 0)],
    words: () => t('Squares go across. Tap the end of the line.'),
  },
  {
    id: 'triangles',
    about: 'T',
    board: ['.T.', 'STD', 'DTS'],
    moves: [at(0, 1)],
    words: () => t('Triangles go up and down.'),
  },
  {
    id: 'diamonds',
    about: 'D',
    board: ['D..', 'TD.', 'STD'],
    moves: [at(0, 0)],
    words: () => t('Diamonds go diagonally, and score the most.'),
  },
  {
    id: 'falling',
    about: 'DST',
    board: ['D..', 'TDS', 'SSD'],
    moves: [at(0, 0), at(2, 2)],
    words: () => t('Jewels fall, and can make new lines.'),
  },
  {
    id: 'wildcards',
    about: 'W',
    board: ['..S', '.ST', 'WTD'],
    moves: [at(2, 0)],
    words: () => t('A wildcard takes a pair in any direction.'),
  },
  {
    id: 'order',
    about: 'W',
    board: ['S..', 'SSS', 'WDD'],
    moves: [at(1, 2), at(2, 0)],
    words: () => t('A wildcard looks up first. Clear the squares, and its arrow turns to the diamonds.'),
  },
  {
    id: 'maths',
    about: '+-|/\\',
    board: ['../', '.+S', '|TD'],
    moves: [at(0, 2)],
    words: () => t('A maths symbol needs two more, the way that it points.'),
  },
];
