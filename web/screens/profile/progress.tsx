/** What the player has achieved in the last year, and how their points have gone. */
import type { VNode } from 'preact';
import type { TryResult } from '../../../shared/api/types';
import { addDays, daysBetween, mondayOf } from '../../../shared/engine/days';
import { formatNumber, t } from '../../language';
import { linkTo } from '../../links/links';
import { challengeViews } from '../../parts/challenges/progress';
import { Chart } from '../../parts/chart';
import { Loading, useQuery } from '../../parts/loading';
import { myStreak } from '../../state/me';
import { client } from '../../state/queries';

export function Progress(): VNode | null {
  const load = useQuery({ queryKey: ['year'], queryFn: () => client.call('getResults', {}) });
  if (!load.value) return <Loading load={load} />;
  const { results } = load.value;
  if (results.length === 0) return null;
  const mondays = mondaysOf(results);
  const series = challengeViews().map(({ rules: { name, title } }) => ({
    name: title,
    values: mondays.map((monday) =>
      averageOf(results.filter(({ kind, date }) => kind === name && mondayOf(date) === monday)),
    ),
  }));
  return (
    <>
      <Figures results={results} />
      <Chart
        title={t('Your average points each week')}
        dates={mondays}
        dateHeading={t('Week')}
        series={series}
        top={100}
      />
    </>
  );
}

/** Every week from the first result to the last. */
function mondaysOf(results: readonly TryResult[]): string[] {
  const [first = '', last = ''] = [results[0], results.at(-1)].map((result) => result && mondayOf(result.date));
  return Array.from({ length: daysBetween(first, last) / 7 + 1 }, (_, week) => addDays(first, 7 * week));
}

function totalOf(results: readonly TryResult[]): number {
  return results.reduce((sum, { points }) => sum + points, 0);
}

function averageOf(results: readonly TryResult[]): number | null {
  return results.length > 0 ? Math.round(totalOf(results) / results.length) : null;
}

/** A figure of 0 is left out, so that a beginner reads what they have done and not what they have yet to do. */
function Figures({ results }: { results: readonly TryResult[] }): VNode {
  const solved = results.filter(({ score, target }) => score >= target);
  const figures: [name: string, figure: number][] = [
    [t('Points'), totalOf(results)],
    [t('Best try'), Math.max(...results.map(({ points }) => points))],
    [t('Day streak'), myStreak()],
    [t('Played'), results.length],
    [t('Solved'), solved.length],
    [t('Perfect'), solved.filter(({ takebacks }) => takebacks === 0).length],
  ];
  return (
    <section class="card stack">
      <h2>{t('Your last 12 months')}</h2>
      <dl class="figures">
        {figures
          .filter(([, figure]) => figure > 0)
          .map(([name, figure]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{formatNumber(figure)}</dd>
            </div>
          ))}
      </dl>
      <div class="row">
        {challengeViews().map(({ rules: { name: kind, title } }) => (
          <a key={kind} class="button" href={linkTo(':kind/past', { kind })}>
            {t('{game} calendar', { game: title })}
          </a>
        ))}
      </div>
    </section>
  );
}
