/** A line chart over dates, and the same figures as a table for those who cannot see it or want them exactly. */
import type { VNode } from 'preact';
import { formatDay, formatNumber, t } from '../language';

export interface Series {
  readonly name: string;
  /** One for each date. Null leaves a gap in the line. */
  readonly values: readonly (number | null)[];
}

interface Props {
  title: string;
  /** The earliest comes first. */
  dates: readonly string[];
  /** The heading of the table's first column. */
  dateHeading: string;
  series: readonly Series[];
  /** The top of the scale. By default it is an even number that all values fit under. */
  top?: number;
}

const SHORT_DATE = { day: 'numeric', month: 'short' } as const;

export function Chart({ title, dates, dateHeading, series, top = topFor(series) }: Props): VNode {
  const ends = [...new Set([dates[0] ?? '', dates.at(-1) ?? ''])];
  return (
    <section class="card stack chart">
      <h2>{title}</h2>
      <div class="plot" aria-hidden="true">
        <div class="scale">
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{formatNumber(value)}</span>
          ))}
        </div>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="rules" d="M0 0H100M0 50H100M0 100H100" />
          {series.map(({ name, values }, index) => (
            <Line key={name} values={values} top={top} index={index} />
          ))}
        </svg>
        <div class="dates">
          {ends.map((date) => (
            <span key={date}>{formatDay(date)}</span>
          ))}
        </div>
        <div class="legend">
          {series.map(({ name }, index) => (
            <span key={name}>
              <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                <Line values={[1, 1]} top={2} index={index} />
              </svg>
              {name}
            </span>
          ))}
        </div>
      </div>
      <details>
        <summary>{t('Show as a table')}</summary>
        <table aria-label={title}>
          <thead>
            <tr>
              {[dateHeading, ...series.map(({ name }) => name)].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {[...dates.entries()].reverse().map(([at, date]) => (
              <tr key={date}>
                <th scope="row">{formatDay(date, SHORT_DATE)}</th>
                {series.map(({ name, values: { [at]: value = null } }) => (
                  <td key={name}>{value === null ? '–' : formatNumber(value)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </section>
  );
}

function topFor(series: readonly Series[]): number {
  const highest = Math.max(1, ...series.flatMap(({ values }) => values.map((value) => value ?? 0)));
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(highest / 2)));
  return Math.ceil(highest / step) * step;
}

/** chart.css gives this many lines a colour and a dash of their own. */
const LINE_STYLES = 3;

function Line({ values, top, index }: { values: Series['values']; top: number; index: number }): VNode {
  const x = (at: number): number => (values.length > 1 ? (100 * at) / (values.length - 1) : 50);
  const points = values.map((value, at) => (value === null ? '' : `${x(at)} ${100 - (100 * value) / top}`));
  return (
    <g class={`line-${index % LINE_STYLES}`}>
      <path class="line" d={points.map((point, at) => point && `${points[at - 1] ? 'L' : 'M'}${point}`).join('')} />
      {/* A stroke of no length is a dot that stays round when the chart is stretched. */}
      <path class="dots" d={points.map((point) => point && `M${point}h0`).join('')} />
    </g>
  );
}
