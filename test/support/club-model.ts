/** A club as plainly as it can be written: every week keeps its own rows, and every act edits them. */
import { addDays, mondayOf } from '../../shared/engine/days';

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const mean = (numbers) => sum(numbers) / numbers.length;
const onWeekday = ({ date }) => ![0, 6].includes(new Date(date).getUTCDay());
const highestFirst = (a, b) => b.points - a.points;
const unique = (all) => [...new Set(all)];

export class ClubModel {
  members = [];
  /** The latest first. A row has the `player` who fills it, the `holder` whom it names, and the tries that it `inherited`. */
  weeks = [];
  /** Every try of every player, in the club or not. */
  tries = [];

  constructor(monday, rule) {
    this.weeks.unshift({ monday, rule, rows: [], seen: new Set(), left: new Set() });
  }

  /** Sunday's midnight. */
  turnWeek() {
    const [ending] = this.weeks;
    for (const row of ending.rows) row.earlier = this.#earlierRows(row.holder, 1);
    const rows = this.members.map((id) => ({ player: id, holder: id, inherited: [] }));
    this.weeks.unshift({
      monday: addDays(ending.monday, 7),
      rule: ending.rule,
      rows,
      seen: new Set(),
      left: new Set(),
    });
  }

  handIn(played) {
    this.tries.push(played);
    const week = this.weeks.find(({ monday }) => monday === mondayOf(played.date));
    if (week?.rows.some(({ player, isTaken }) => player === played.player && !isTaken)) week.seen.add(played);
  }

  join(id) {
    const [week] = this.weeks;
    this.members.push(id);
    week.rows.push({ player: id, holder: id, inherited: [] });
    for (const played of this.tries) if (played.player === id && played.date >= week.monday) week.seen.add(played);
  }

  leave(id) {
    const [week] = this.weeks;
    if (this.members.includes(id)) week.left.add(id);
    this.members = this.members.filter((other) => other !== id);
    week.rows = week.rows.filter(({ holder }) => holder !== id);
  }

  erase(id) {
    this.leave(id);
    this.weeks[0].left.delete(id);
    for (const week of this.weeks) week.rows = week.rows.filter(({ holder }) => holder !== id);
  }

  removeTry(played) {
    this.tries = this.tries.filter((other) => other !== played);
    for (const week of this.weeks) {
      const taken = week.rows.flatMap((row) => (row.isTaken ? this.#claims(week, row) : row.inherited));
      if (!taken.includes(played)) week.seen.delete(played);
    }
  }

  hasRows(id) {
    return this.weeks[0].left.has(id) || this.weeks.some(({ rows }) => rows.some(({ holder }) => holder === id));
  }

  replace(oldId, newId) {
    const [current, ...past] = this.weeks;
    const removedFirst = current.left.delete(oldId) ? { player: oldId, inherited: [] } : undefined;
    const old = current.rows.find(({ holder }) => holder === oldId) ?? removedFirst;
    if (old) current.rows.find(({ holder }) => holder === newId).inherited.unshift(...this.#claims(current, old));
    current.rows = current.rows.filter((row) => row !== old);
    for (const week of past) {
      const taken = week.rows.filter(({ holder }) => holder === oldId);
      for (const row of taken) Object.assign(row, { holder: newId, isTaken: true });
      week.rows = unique([...taken, ...week.rows]);
    }
    this.members = unique(this.members.map((id) => (id === oldId ? newId : id)));
  }

  /** By player id: the points, the counted points and the number of tries between two dates. */
  table(from, to) {
    const table = {};
    const isIn = ({ date }) => from <= date && date <= to;
    for (const week of this.weeks.filter(({ monday }) => monday >= mondayOf(from) && monday <= to)) {
      for (const id of unique(week.rows.map(({ holder }) => holder))) {
        const { tries, days } = this.#best(
          week,
          week.rows.filter(({ holder }) => holder === id),
        );
        const [points = 0, counted = 0, count = 0] = table[id] ?? [];
        const pointsOf = (some) => sum(some.filter(isIn).map((each) => each.points));
        table[id] = [points + pointsOf(tries), counted + pointsOf(days), count + tries.filter(isIn).length];
      }
    }
    return table;
  }

  /** The weeks before a Monday in which someone scored. */
  titles(before) {
    return this.weeks.flatMap((week) => {
      const rows = week.rows.map((row) => ({ ...row, ...this.#figures(week, row) }));
      const counted = Math.max(0, ...rows.map(({ points }) => points));
      if (week.monday >= before || counted === 0) return [];
      const holders = (some) => unique(some.map(({ holder }) => holder)).sort();
      const winners = holders(rows.filter(({ points }) => points === counted));
      const riseOf = (row) => (winners.includes(row.holder) ? 0 : row.form - this.#usual(row.earlier) || 0);
      const rise = Math.max(...rows.map(riseOf));
      const risers = holders(rows.filter((row) => rise > 1e-9 && riseOf(row) > rise - 1e-9));
      return { monday: week.monday, winners, counted, risers, rise: risers.length > 0 ? rise.toFixed(6) : undefined };
    });
  }

  usualForm(id) {
    const usual = this.#usual(this.#earlierRows(id, 1));
    return Number.isNaN(usual) ? undefined : usual.toFixed(6);
  }

  #earlierRows(id, skipped) {
    return this.weeks
      .slice(skipped, skipped + 4)
      .map((week) => [week, week.rows.filter(({ holder }) => holder === id)]);
  }

  #usual(earlier) {
    return mean(earlier.flatMap(([week, rows]) => this.#best(week, rows)?.form ?? []));
  }

  #best(week, rows) {
    return rows.map((row) => this.#figures(week, row)).sort(highestFirst)[0];
  }

  #claims(week, { player, inherited }) {
    const taken = week.rows.flatMap((row) => row.inherited);
    return [...inherited, ...[...week.seen].filter((played) => played.player === player && !taken.includes(played))];
  }

  #figures(week, row) {
    const claims = this.#claims(week, row);
    const tries = claims.filter((a) => a === claims.find((b) => a.date === b.date && a.kind === b.kind));
    const eligible = week.rule === 'weekdays' ? tries.filter(onWeekday) : tries;
    const days = unique(eligible.map(({ date }) => date).sort())
      .map((date) => ({ date, points: sum(tries.filter((each) => each.date === date).map(({ points }) => points)) }))
      .sort(highestFirst)
      .slice(0, week.rule === 'best-5' ? 5 : 7);
    const best = eligible.toSorted(highestFirst).map(({ points }) => points);
    const form = best.length < 4 ? undefined : mean(best.slice(0, 4));
    return { tries, days, form, points: sum(days.map(({ points }) => points)) };
  }
}
