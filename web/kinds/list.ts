import { jewelsView } from './jewels/view';
import { pgView } from './pg/view';
import type { KindView } from './view';

export const VIEWS: readonly KindView[] = [jewelsView, pgView];

export function findView(kind: string): KindView | undefined {
  return VIEWS.find(({ rules }) => rules.name === kind);
}

/** For a kind that a link has already been checked to name. */
export function viewOf(kind: string): KindView {
  const view = findView(kind);
  if (!view) throw new Error(`This release has no kind called ${kind}`);
  return view;
}
