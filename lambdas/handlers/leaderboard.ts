import { SERVED_KINDS } from '../../shared/kinds/list';
import { contextFromEnvironment } from '../context';
import { createHandler, type Handler } from '../http/handler';
import { LEADERBOARD } from '../services';

export const handler: Handler = createHandler(contextFromEnvironment(SERVED_KINDS), LEADERBOARD);
