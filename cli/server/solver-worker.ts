import { SOLVING } from '../../lambdas/features/solving/solver';
import { findKind } from '../../shared/engine/kind';
import { KINDS } from '../../shared/kinds/list';
import type { Job } from './solver-threads';

export function run({ method, kind, args }: Job): Promise<unknown> {
  return Reflect.apply(SOLVING[method], undefined, [findKind(KINDS, kind), ...args]);
}
