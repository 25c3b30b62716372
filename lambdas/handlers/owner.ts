import { SERVED_KINDS } from '../../shared/kinds/list';
import { createHandler, type Handler } from '../http/handler';
import { OWNER } from '../http/services';
import { contextFromEnvironment } from './environment';

export const handler: Handler = createHandler(contextFromEnvironment(SERVED_KINDS), OWNER);
