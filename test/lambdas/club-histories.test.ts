/** A club against a plain model, through random histories of several weeks. CLUB_HISTORIES=50 runs more of them. */
import { copyTryToClubs, removeTryFromClubs } from '../../lambdas/features/clubs/copies';
import { CLUB_RULES } from '../../shared/engine/club-rule';
import { addDays, mondayOf } from '../../shared/engine/days';
import { seededRandom } from '../../shared/engine/random';
import { startApi } from '../support/api';
import { ClubModel } from '../support/club-model';
import { newPlayer, quickDraw } from '../support/players';

const FIRST_DAY = '2027-01-04';
const DAYS = 6 * 7 + 1;
const SEEDS = Array.from({ length: Number(process.env.CLUB_HISTORIES ?? 3) }, (_, n) => n);

let api;
beforeEach(async () => {
  api = await startApi({ draw: quickDraw });
});
afterEach(() => api.stop());

test.each(SEEDS)(
  'history %i: the tables and titles are those of the model, and wins move only as promised',
  async (seed) => {
    const chance = seededRandom(`club ${seed}`);
    const pick = (all) => all[chance(all.length)];
    api.clock.ms = Date.parse(`${FIRST_DAY}T09:00Z`);
    const players = await Promise.all(['A', 'B', 'C', 'D', 'E', 'F'].map((name) => newPlayer(api, name)));
    const everyone = [...players];
    const { id: clubId } = await players[0].found('Club');
    const model = new ClubModel(FIRST_DAY, 'every-day');
    model.join(players[0].id);
    const playerOf = (id) => everyone.find((player) => player.id === id);
    async function send(player, method, path, body?) {
      const reply = await player.send(method, `/clubs/${clubId}${path}`, body);
      expect(reply.status).toBeLessThan(300);
      return reply.body;
    }
    const asOwner = (...request) => send(playerOf(model.members[0]), ...request);

    /** The two writes of a finish that concern a club, without the game. Few values, so that ties are common. */
    async function handIn({ id: playerId }, kind, date) {
      if (handedIn.has(playerId + kind + date)) return;
      handedIn.add(playerId + kind + date);
      const figures = { score: 20 * chance(6), target: 100, takebacks: 0 };
      await api.store.results.record(playerId, kind, date, figures);
      const entry = { mode: 'try', playerId, leaderboardId: `${kind}#${date}`, boardScore: figures.score };
      await copyTryToClubs(api.context, { ...entry, ...figures });
      model.handIn({ player: playerId, kind, date, points: figures.score });
    }
    const handedIn = new Set();

    /** The winners as last read, by Monday. An act that may move a win says how. */
    let knownWinners = {};
    const acts = {
      async join() {
        const player = pick(players.filter(({ id }) => !model.members.includes(id)));
        if (!player) return;
        await send(player, 'POST', '/members', { invite: (await asOwner('GET', '/standings')).club.invite });
        model.join(player.id);
      },
      async leave(id) {
        await (chance(2) ? send(playerOf(id), 'DELETE', `/members/${id}`) : asOwner('DELETE', `/members/${id}`));
        model.leave(id);
      },
      async deleteProfile(id) {
        await playerOf(id).send('DELETE', '/me');
        model.leave(id);
        everyone.push(await newPlayer(api, 'New'));
        players.splice(players.indexOf(playerOf(id)), 1, everyone.at(-1));
      },
      async changeRule() {
        model.weeks[0].rule = pick(CLUB_RULES);
        await asOwner('PATCH', '', { counts: model.weeks[0].rule });
      },
      async replace(newId) {
        const oldId = pick(everyone.filter(({ id }) => id !== newId && model.hasRows(id)))?.id;
        await asOwner('POST', `/members/${oldId}/replace`, { by: newId });
        model.replace(oldId, newId);
        for (const [monday, ids] of Object.entries(knownWinners))
          knownWinners[monday] = [...new Set(ids.map((id) => (id === oldId ? newId : id)))].sort();
      },
      async erase() {
        const { id } = pick(everyone);
        await asOwner('DELETE', `/members/${id}?erase=true`);
        model.erase(id);
        knownWinners = {};
      },
      async removeTry() {
        const played = pick(model.tries.filter(({ player }) => players.includes(playerOf(player))));
        if (!played) return;
        await api.store.results.remove(played.player, played.kind, played.date);
        await removeTryFromClubs(api.store, { ...played, playerId: played.player });
        model.removeTry(played);
        knownWinners = {};
      },
    };
    const { join, leave, replace, changeRule, deleteProfile, erase, removeTry } = acts;
    const MIX = [
      join,
      join,
      join,
      leave,
      leave,
      replace,
      replace,
      changeRule,
      changeRule,
      deleteProfile,
      erase,
      removeTry,
    ];

    async function compare(today, openMonday) {
      const from = addDays(today, -chance(31));
      const to = addDays(from, chance(1 + (Date.parse(today) - Date.parse(from)) / 86_400_000));
      for (const range of [
        [from, to],
        [addDays(mondayOf(today), -7), today],
      ]) {
        const { club, rows } = await asOwner('GET', `/standings?from=${range[0]}&to=${range[1]}`);
        const table = rows.map(({ player, points, counted, results }) => [
          player.id,
          [points, counted, results.length],
        ]);
        expect([club.ownerId, Object.fromEntries(table)]).toEqual([model.members[0], model.table(...range)]);
      }
      const reply = await asOwner('GET', '/weeks');
      const idsOf = (some) => some.map(({ id }) => id).sort();
      const weeks = reply.weeks.map((week) => ({
        ...week,
        winners: idsOf(week.winners),
        risers: idsOf(week.risers),
        rise: week.rise?.toFixed(6),
      }));
      expect(weeks).toEqual(model.titles(openMonday));
      if (openMonday === mondayOf(today)) expect(reply.usualForm?.toFixed(6)).toBe(model.usualForm(model.members[0]));
      const winners = Object.fromEntries(weeks.map((week) => [week.monday, week.winners]));
      expect(winners).toMatchObject(knownWinners);
      knownWinners = winners;
    }

    for (let day = 0; day < DAYS; day++) {
      const today = addDays(FIRST_DAY, day);
      const isMonday = day % 7 === 0 && day > 0;
      if (isMonday) model.turnWeek();
      for (const time of isMonday ? ['00:20', '00:40', '00:58', '12:00'] : ['12:00']) {
        api.clock.ms = Date.parse(`${today}T${time}Z`);
        const openDates = time < '01:00' ? [addDays(today, -1), today] : [today];
        for (let n = 0; n < (time < '01:00' ? 2 : 6); n++)
          await handIn(pick(players), pick(['pg', 'jewels']), pick(openDates));
        if (!isMonday && model.members.length > 3 && chance(2)) continue;
        await (model.members.length <= 3 ? join : pick(MIX))(pick(model.members));
        await compare(today, mondayOf(openDates[0]));
      }
    }
    expect(Object.keys(knownWinners).length).toBeGreaterThan(3);
  },
  120_000,
);
