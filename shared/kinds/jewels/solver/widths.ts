/** How many positions to keep once the move at this depth has been made. */
export type WidthPlan = (depth: number) => number;

/** Late positions have few moves, so width is cheap there: the last depth is this much wider than the first. */
const WIDENING = 0.9;
/** A wide beam's line is often longer than that of the narrow beam whose costs are known. */
const SPARE_DEPTHS = 2;

/** Spreads the work that is left over the depths to come. `costs` is the work that one position takes at each depth. */
export function planWidths(costs: readonly number[], workLeft: () => number): WidthPlan {
  const stretch = (depth: number): number => 1 + WIDENING * Math.min(1, depth / costs.length);
  const spare = SPARE_DEPTHS * (costs.at(-1) ?? 1) * stretch(costs.length);
  const ahead = new Float64Array(costs.length);
  for (let depth = costs.length - 1; depth > 0; depth--) {
    ahead[depth - 1] = (ahead[depth] ?? 0) + (costs[depth] ?? 0) * stretch(depth);
  }
  return (depth) => (workLeft() * stretch(depth + 1)) / ((ahead[depth] ?? 0) + spare);
}
