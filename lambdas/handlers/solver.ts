import { KINDS } from '../../shared/kinds/list';
import { SOLVING } from '../features/solving/solver';
import { createHandler, type Handler } from '../http/handler';
import { SOLVER } from '../http/services';
import { contextFromEnvironment } from './environment';

export const handler: Handler = createHandler({ ...contextFromEnvironment(KINDS), ...SOLVING, kinds: KINDS }, SOLVER);
