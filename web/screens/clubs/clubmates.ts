import { useQueries } from '@tanstack/preact-query';
import { mondayOf } from '../../../shared/engine/days';
import type { KnownNames } from '../../parts/leaderboard/names';
import { useQuery } from '../../parts/loading';
import { meQuery } from '../../state/me';
import { queryClient } from '../../state/queries';
import { standingsQuery, useLastClosedWeek } from './queries';
import { weekFrom } from './standings';

/** The names in the player's clubs in the week of this date. A result's screen reads the same tables, so they cost nothing more there. */
export function useClubmates(date: string | undefined): KnownNames {
  const clubs = useQuery(date ? meQuery() : undefined).value?.clubs ?? [];
  const lastClosedWeek = useLastClosedWeek();
  const queries = date ? clubs.map(({ id }) => standingsQuery(id, weekFrom(mondayOf(date)), lastClosedWeek)) : [];
  const rows = useQueries({ queries }, queryClient).flatMap(({ data }) => data?.rows ?? []);
  return new Map(rows.map(({ player }) => [player.id, player.name]));
}
