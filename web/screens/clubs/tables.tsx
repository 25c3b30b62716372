/** A club's tables: of a day, of a week, and of any longer time. */

import type { ComponentChildren, VNode } from 'preact';
import type { TryResult } from '../../../shared/api/types';
import { VIEWS } from '../../kinds/list';
import { currentLocale, formatDay, t } from '../../language';
import { Action } from '../../parts/buttons';
import { Name } from '../../parts/heading';
import { useHistoryState } from '../../parts/history-state';
import { store } from '../../state/tab';
import { datesOf, type Member, pointsOn, type Row, rowsOf, type Standings } from './standings';

export function MemberName({ player }: { player: Member }): VNode {
  return (
    <>
      <Name>{player.name}</Name>
      {player.tag && <small class="tag" translate={false}>{` ${player.tag}`}</small>}
    </>
  );
}

export function Names({ players, most }: { players: readonly Member[]; most: number }): VNode {
  const items = [
    ...players.slice(0, most).map((player) => <MemberName key={player.id} player={player} />),
    ...(players.length > most ? [t('{count} more', { count: players.length - most })] : []),
  ];
  // The format takes only text, so it is given each item's index.
  const parts = new Intl.ListFormat(currentLocale()).formatToParts(items.map((_, index) => `${index}`));
  return <>{parts.map(({ type, value }) => (type === 'element' ? items[Number(value)] : value))}</>;
}

/** A club keeps the results of a kind that the site no longer has. */
export function titleOfKind(kind: string): string {
  return VIEWS.find(({ rules }) => rules.name === kind)?.rules.title ?? kind;
}

export function isMe({ player }: { player: Member }): boolean {
  return player.id === store.state.player?.id;
}

interface Column {
  readonly heading: ComponentChildren;
  cell(row: Row): ComponentChildren;
}

interface Props {
  /** The history remembers by this how the table was opened. */
  id: string;
  /** For a screen reader. */
  title: string;
  rows: readonly Row[];
  /** How many lead a long table. The player's own row follows them. */
  top?: number;
}

/** Either layout puts the middle columns on a second line, because they would leave a name no room on a phone. */
type Layout = 'days' | 'kinds';

function Table({ id, title, rows, top = 20, columns, layout }: Props & { columns: Column[]; layout?: Layout }): VNode {
  const [opened, setOpened] = useHistoryState(`table ${id}`, 0);
  const shown = opened ? rows : rows.filter((row, index) => index < top || isMe(row));
  return (
    <>
      <table
        class={layout ? `standings two-lines by-${layout}` : 'standings'}
        style={{ '--columns': `${columns.length}` }}
        aria-label={title}
      >
        <thead>
          <tr>
            <th scope="col">
              <span class="unseen">{t('Rank')}</span>
            </th>
            <th scope="col">{t('Member')}</th>
            {columns.map(({ heading }, index) => (
              <th key={index} scope="col">
                {heading}
              </th>
            ))}
            <th scope="col">{t('Points')}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={row.player.id} aria-current={isMe(row) || undefined}>
              <td>{row.rank ?? '–'}</td>
              <th scope="row">
                <span class="member">
                  <MemberName player={row.player} />
                </span>
              </th>
              {columns.map(({ cell }, index) => (
                <td key={index}>{cell(row)}</td>
              ))}
              <td>{row.counted}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < rows.length && (
        <Action run={() => setOpened(1)}>{t('Show all {count}', { count: rows.length })}</Action>
      )}
    </>
  );
}

function NotPlayed(): VNode {
  return (
    <span class="soft" role="img" aria-label={t('not played')}>
      ·
    </span>
  );
}

/** One line a member, with a mark for each day. The days' points come on request. */
export function WeekTable({ week, today, ...table }: Omit<Props, 'rows'> & { week: Standings; today: string }): VNode {
  const [showsDays, setShowsDays] = useHistoryState(`days of ${table.id}`, 0);
  const dates = datesOf(week);
  const weekday = (date: string, length: 'narrow' | 'short'): ComponentChildren => {
    const name = formatDay(date, { weekday: length });
    return date === today ? <b>{name}</b> : name;
  };
  const marks: Column = {
    heading: (
      <span class="day-marks" role="img" aria-label={t('Days')}>
        {dates.map((date) => (
          <span key={date}>{weekday(date, 'narrow')}</span>
        ))}
      </span>
    ),
    cell: (row) => <DayMarks row={row} dates={dates} />,
  };
  const days = dates.map((date) => ({
    heading: weekday(date, 'short'),
    cell: (row: Row) => date <= today && <DayPoints row={row} date={date} />,
  }));
  const rows = rowsOf(week);
  const hasUncounted = rows.some(({ points, counted }) => points > counted);
  return (
    <>
      <Table {...table} rows={rows} columns={showsDays ? days : [marks]} layout={showsDays ? 'days' : undefined} />
      <div class="table-note">
        <small>
          {hasUncounted && (showsDays ? t('A struck-out day does not count.') : t('A hollow day does not count.'))}
        </small>
        <Action run={() => setShowsDays(1 - showsDays)}>{showsDays ? t('Hide the days') : t('Show the days')}</Action>
      </div>
    </>
  );
}

function DayMarks({ row, dates }: { row: Row; dates: readonly string[] }): VNode {
  const played = dates.filter((date) => pointsOn(row, date) !== null);
  const markOf = (date: string): string | undefined => {
    if (row.countedDates.includes(date)) return 'counts';
    return played.includes(date) ? 'played' : undefined;
  };
  const label = t('{played, plural, one {# day} other {# days}} played, {counted} counted', {
    played: played.length,
    counted: row.countedDates.length,
  });
  return (
    <span class="day-marks" role="img" aria-label={label}>
      {dates.map((date) => (
        <i key={date} class={markOf(date)} />
      ))}
    </span>
  );
}

function DayPoints({ row, date }: { row: Row; date: string }): VNode {
  const points = pointsOn(row, date);
  if (points === null) return <NotPlayed />;
  if (row.countedDates.includes(date)) return <>{points}</>;
  return (
    <s>
      {points}
      <span class="unseen"> {t('not counted')}</span>
    </s>
  );
}

/** A column for each kind that was played, so every row adds up. Points and takebacks give away nothing of a solution. */
export function DayTable(table: Props): VNode {
  const played = new Set(table.rows.flatMap(({ results }) => results.map(({ kind }) => kind)));
  const kinds = new Set([...VIEWS.map(({ rules }) => rules.name).filter((name) => played.has(name)), ...played]);
  const columns = [...kinds].map((name) => ({
    heading: titleOfKind(name),
    cell({ results }: Row): ComponentChildren {
      const result = results.find(({ kind }) => kind === name);
      if (!result) return <NotPlayed />;
      const note = noteOn(result);
      return (
        <>
          <b>{result.points}</b> {note && <small>{note}</small>}
        </>
      );
    },
  }));
  return <Table {...table} columns={columns} layout="kinds" />;
}

function noteOn({ score, target, takebacks }: TryResult): string {
  if (takebacks > 0) return t('{count, plural, one {# takeback} other {# takebacks}}', { count: takebacks });
  return score >= target ? t('perfect') : '';
}

export function TotalsTable(table: Props): VNode {
  const cell = ({ countedDates }: Row): number => countedDates.length;
  return <Table {...table} columns={[{ heading: t('Days'), cell }]} />;
}
