/** Small operations on lists. */
import type { Random } from '../../shared/engine/random';

/** A list that is never empty. */
export type Group<Item> = [Item, ...Item[]];

/** The groups come in the order of their first items. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Group<Item>[] {
  const groups = new Map<unknown, Group<Item>>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const left = [...items];
  return items.flatMap(() => left.splice(random(left.length), 1));
}
