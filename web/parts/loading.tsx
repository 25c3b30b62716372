import { skipToken, useQuery as useLibraryQuery } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Replies } from '../../shared/api/routes';
import { t } from '../language';
import { onSlowness } from '../state/connection';
import { challengesQuery } from '../state/me';
import { type Query, queryClient } from '../state/queries';
import { store } from '../state/tab';
import { explain, mayPassLater } from './refusals';

/** With neither a value nor an error, it is loading. With both, the value is an earlier reply and may be out of date. */
export interface Load<Value> {
  readonly value?: Value;
  readonly error?: unknown;
  /** Asks the server again. The value stays until the reply comes. */
  refetch(): void;
}

/** The one way for a screen to read from the server. Without a query it reads nothing. */
export function useQuery<Value>(query: Query<Value> | undefined): Load<Value> {
  const result = useLibraryQuery(query ?? { queryKey: [], queryFn: skipToken }, queryClient);
  // The library clears an error while it tries again, which would hide what a screen shows without a connection.
  const error = useRef<unknown>(undefined);
  if (!result.isPending || result.errorUpdateCount === 0) error.current = result.error ?? undefined;
  function refetch(): void {
    error.current = undefined;
    if (query) result.refetch({ cancelRefetch: false });
  }
  return { value: result.data, error: error.current, refetch };
}

/** The challenges of a date, by default today. Until the server answers, `state.challenges` has those last seen. */
export function useChallenges(date?: string): Load<Replies['getChallenges']> {
  const load = useQuery(challengesQuery(date));
  return { ...load, value: load.value && { challenges: store.state.challenges ?? [], ...load.value } };
}

/** Whether some request has gone unanswered for long enough to say so. */
export function useSlowness(): boolean {
  const [slow, setSlow] = useState(false);
  useLayoutEffect(() => onSlowness(setSlow), []);
  return slow;
}

const PATIENCE_MS = 2000;

/** True for a component's first seconds. After that, a screen stops waiting for a reply that it can do without. */
export function usePatience(): boolean {
  const [patient, setPatient] = useState(true);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setPatient(false), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  return patient;
}

/** Stands beside what a query shows. It also tells of a failure that has left an earlier value on the screen. */
export function LoadStatus({ load }: { load: Load<unknown> }): VNode | null {
  return load.value === undefined || load.error ? <Loading load={load} /> : null;
}

/** Stands in for something that is on its way, or that failed to come. */
export function Loading({ load }: { load: Load<unknown> }): VNode {
  const slow = useSlowness();
  if (!load.error) {
    return (
      <p class="waiting" role="status">
        {slow ? t('This is taking longer than usual…') : t('Loading…')}
      </p>
    );
  }
  return (
    <div class="failure">
      <p role="alert">
        <b>{t('Could not load this.')}</b> {explain(load.error)}
      </p>
      {mayPassLater(load.error) && (
        <button type="button" onClick={load.refetch}>
          {t('Try again')}
        </button>
      )}
    </div>
  );
}
