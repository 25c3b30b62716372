import { jewelsKind } from '../../shared/kinds/jewels/kind';
import { KINDS } from '../../shared/kinds/list';
import { pg } from '../../shared/kinds/pg/kind';
import { obeysTheLaws } from '../support/laws';

describe.each(KINDS)('$name', (kind) => obeysTheLaws(kind));

describe.each([
  { rows: 1, cols: 9 },
  { rows: 9, cols: 1 },
  { rows: 7, cols: 7 },
  { rows: 3, cols: 5, jewels: 'W+D' },
])('jewels with %j', (options) => obeysTheLaws(jewelsKind(), options));

describe.each([
  { rows: 4, cols: 6 },
  { rows: 6, cols: 5, moveLimit: 12 },
])('pg with %j', (options) => obeysTheLaws(pg, options));
