import type { NamedScore, Rank, Standing } from '../engine/ranking';
import { counted } from './text';

/** `higher` and `lower` are the earliest holders of the two neighbouring scores. */
export function standingOf(
  { name, score }: NamedScore,
  { rank, total }: Rank,
  higher: NamedScore | null,
  lower: NamedScore | null,
): Standing {
  const clauses: string[] = [];
  if (lower) clauses.push(`${counted(score - lower.score, 'point')} higher than ${lower.name}`);
  if (higher) clauses.push(`${counted(higher.score - score, 'point')} lower than ${higher.name}`);
  const comparison = clauses.length > 0 ? `, your score is ${clauses.join(' and ')}` : '';
  return { rank, total, name, score, higher, lower, message: `Your rank is ${rank}/${total}${comparison}` };
}
