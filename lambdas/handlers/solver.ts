import { KINDS } from '../../shared/kinds/list';
import { contextFromEnvironment } from '../context';
import { createHandler, type Handler } from '../http/handler';
import { SOLVER, SOLVING } from '../services';

export const handler: Handler = createHandler({ ...contextFromEnvironment(KINDS), ...SOLVING, kinds: KINDS }, SOLVER);
