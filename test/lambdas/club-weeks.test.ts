/** A club over several weeks: its rule, its closed weeks and its winners. The clock starts on Monday 7 December. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PutItemCommand, ScanCommand } from '@aws-sdk/client-dynamodb';
import { meter } from '../../bench/meter';
import { repairClubs } from '../../cli/admin/clubs';
import { allEntriesOf, recount, removeEntry } from '../../cli/admin/entries';
import { removePlayerNamed } from '../../cli/admin/people';
import { startOwnerlessClub } from '../../lambdas/features/clubs/founding';
import { apiOn, startApi } from '../support/api';
import { newPlayer, quickDraw } from '../support/players';

let api;
let ann;
let bo;
let cy;
let club;
const goTo = (day, time = '12:00') => {
  api.clock.ms = Date.parse(`${dateOf(day)}T${time}Z`);
};
const dateOf = (day) => `2026-12-${String(day).padStart(2, '0')}`;

/** Plays on a day of December, for 20 points a triple. */
function play(player, day, triples) {
  goTo(day);
  return player.play(triples, dateOf(day));
}

beforeEach(async () => {
  api = await startApi({ draw: quickDraw });
  goTo(7);
  [ann, bo, cy] = await Promise.all(['Ann', 'Bo', 'Cy'].map((name) => newPlayer(api, name)));
  club = await ann.found('Office');
  await bo.join(club);
});
afterEach(() => api.stop());

const lines = ({ rows }) => rows.map(({ rank, player, counted }) => `${rank} ${player.name} ${counted}`);
const week = async (day) => lines(await ann.standings(club, `?from=${dateOf(day)}`));
const send = (player, method, path, body?) => player.send(method, `/clubs/${club.id}${path}`, body);
const winners = async () =>
  (await send(ann, 'GET', '/weeks')).body.weeks.map(
    ({ monday, winners, counted }) => `${monday.slice(8)} ${winners.map(({ name }) => name).join('+')} ${counted}`,
  );

/** Bo wins the week of the 7th, and it is then Tuesday the 15th. */
async function boWins() {
  await play(ann, 8, 2);
  const won = await play(bo, 8, 4);
  goTo(15);
  expect(await winners()).toEqual(['07 Bo 80']);
  return won;
}

describe('the rule', () => {
  test('ranks by the days that count, and leaves points as the plain sum', async () => {
    for (let day = 7; day <= 13; day++) {
      if (day <= 11) await play(ann, day, 5);
      await play(bo, day, day === 13 ? 5 : 4);
    }
    expect(club.counts).toBe('every-day');
    expect(await week(7)).toEqual(['1 Bo 580', '2 Ann 500']);
    await send(ann, 'PATCH', '', { counts: 'weekdays' });
    expect(await week(7)).toEqual(['1 Ann 500', '2 Bo 400']);
    expect((await send(ann, 'PATCH', '', { counts: 'best-5' })).body.club).toEqual({ ...club, counts: 'best-5' });
    expect((await ann.standings(club)).rows[1]).toMatchObject({
      points: 580,
      counted: 420,
      countedDates: [7, 8, 9, 10, 13].map(dateOf),
    });
  });

  test('changes only the open weeks, and a range takes each week by its own', async () => {
    await play(bo, 12, 3);
    await play(bo, 19, 2);
    await send(ann, 'PATCH', '', { counts: 'weekdays' });
    goTo(22);
    await send(ann, 'PATCH', '', { counts: 'best-5' });
    const both = await ann.standings(club, '?from=2026-12-07&to=2026-12-20');
    expect(both).toMatchObject({ counts: 'weekdays', final: true, rows: [{ points: 100, counted: 60 }, {}] });
    expect(await winners()).toEqual(['07 Bo 60']);
  });

  test('counts a day of a range only if it counts in its whole week', async () => {
    await send(ann, 'PATCH', '', { counts: 'best-5' });
    for (const [day, triples] of [4, 4, 3, 3, 5, 4, 4].entries()) await play(bo, 7 + day, triples);
    const { rows } = await ann.standings(club, '?from=2026-12-10&to=2026-12-12');
    expect(rows[0]).toMatchObject({ points: 240, counted: 180, countedDates: [11, 12].map(dateOf) });
  });

  test.each([{}, { counts: 'best-4' }, { language: 'xx' }, { name: ' ', counts: 'best-5' }])(
    '%j is refused',
    async (body) => {
      expect((await send(ann, 'PATCH', '', body)).body.code).toBe('invalid-request');
      expect((await ann.me()).clubs).toEqual([club]);
    },
  );
});

describe('a week', () => {
  test("has the members and the rule of Sunday's midnight, and takes hand-ins for another hour", async () => {
    const di = await newPlayer(api, 'Di');
    await play(di, 8, 5);
    await play(cy, 8, 3);
    await play(bo, 8, 4);
    goTo(13, '23:59');
    await cy.join(club);
    await send(bo, 'DELETE', `/members/${bo.id}`);
    goTo(14, '00:20');
    await bo.join(club);
    await di.join(club);
    await send(cy, 'DELETE', `/members/${cy.id}`);
    await send(ann, 'PATCH', '', { counts: 'weekdays' });
    await cy.play(2, dateOf(13));
    await di.play(5, dateOf(13));
    expect(await ann.standings(club, '?from=2026-12-07')).toMatchObject({ final: false, counts: 'every-day' });
    expect(await winners()).toEqual([]);
    goTo(14, '01:00');
    await repairClubs(api.context);
    expect(await ann.standings(club, '?from=2026-12-07')).toMatchObject({ final: true, began: '2026-12-07' });
    expect([await week(7), await week(14)]).toEqual([
      ['1 Cy 100', '2 Ann 0'],
      ['1 Ann 0', '1 Bo 0', '1 Di 0'],
    ]);
    expect(await winners()).toEqual(['07 Cy 100']);
  });

  test('keeps its stored titles when a finish is sent again, and a late result outdates only its own and the next four', async () => {
    const won = await boWins();
    api.clock.ms += 20 * 7 * 86_400_000;
    await winners();
    await won.finish();
    const calls = meter(api.database);
    expect(await winners()).toEqual(['07 Bo 80']);
    expect(calls.splice(0)).toHaveLength(3);
    const late = { playerId: ann.id, kind: 'pg', date: dateOf(9), score: 1, target: 1, takebacks: 0 };
    await api.store.clubRecords.add(club.id, late.date, [late], true);
    calls.length = 0;
    expect(await winners()).toEqual(['07 Ann 140']);
    expect(calls).toHaveLength(3 + 5 + 5);
  });

  test('keeps the winner of its table when it is read while a join from before its end is landing', async () => {
    await play(cy, 8, 5);
    await play(bo, 8, 4);
    goTo(13, '23:59:59');
    const append = api.store.clubs.append.bind(api.store.clubs);
    jest.spyOn(api.store.clubs, 'append').mockImplementationOnce(async (...given) => {
      goTo(14, '02:00');
      await winners();
      return append(...given);
    });
    await cy.join(club);
    goTo(15);
    expect([(await week(7))[0], await winners()]).toEqual(['1 Cy 100', ['07 Cy 100']]);
  });

  test('from before the club was made is empty', async () => {
    await boWins();
    club = await ann.found('Later');
    expect([await week(7), await winners()]).toEqual([[], []]);
  });

  test('shows the new name of a winner who has left, even once they are in 20 other clubs', async () => {
    await boWins();
    await send(ann, 'DELETE', `/members/${bo.id}`);
    for (let n = 0; n < 20; n++) await bo.found(`Club ${n}`);
    await bo.send('PATCH', '/me', { name: 'Bob' });
    expect(await winners()).toEqual(['07 Bob 80']);
    await bo.send('DELETE', '/me');
    expect(await winners()).toEqual(['07 Former member 80']);
  });

  test("keeps a deleted player's row without the name, and no item keeps the name", async () => {
    await bo.send('PATCH', '/me', { name: 'Bo Diddley' });
    await play(bo, 8, 4);
    await play(bo, 15, 5);
    await bo.send('DELETE', '/me');
    await repairClubs(api.context);
    expect([await week(7), await week(14)]).toEqual([['1 Former member 80', '2 Ann 0'], ['1 Ann 0']]);
    const { Items } = await api.database.client.send(new ScanCommand({ TableName: api.tableName }));
    expect(JSON.stringify(Items)).not.toContain('Diddley');
  });

  test.each([
    ['the owner erases the winner', () => send(ann, 'DELETE', `/members/${bo.id}?erase=true`), ['1 Ann 40']],
    ['admin removes the winner', () => removePlayerNamed(api.context, 'Bo'), ['1 Ann 40']],
    ['admin removes the winning try', (won) => removeEntry(api.store, won.id), ['1 Ann 40', '2 Bo 0']],
  ])('gets a new winner when %s, who may have left', async (_, act, table) => {
    const won = await boWins();
    await send(bo, 'DELETE', `/members/${bo.id}`);
    await act(won);
    await repairClubs(api.context);
    expect([await week(7), await winners()]).toEqual([table, ['07 Ann 40']]);
  });

  test('cannot be erased by a member who leaves', async () => {
    await boWins();
    expect((await send(bo, 'DELETE', `/members/${bo.id}?erase=true`)).body.code).toBe('not-the-owner');
  });

  test('that a wrong clock closed early is open again once the clock is corrected', async () => {
    await boWins();
    await cy.join(club);
    await play(cy, 12, 5);
    expect([await winners(), await week(7)]).toEqual([[], ['1 Cy 100', '2 Bo 80', '3 Ann 40']]);
    await play(ann, 13, 5);
    goTo(14);
    expect(await winners()).toEqual(['07 Ann 140']);
  });
});

test('the winners are listed a page at a time, with ties and totals and without empty weeks', async () => {
  await play(ann, 8, 4);
  await play(bo, 8, 4);
  await play(ann, 15, 0);
  for (let n = 0; n < 26; n++) {
    api.clock.ms = Date.parse('2026-12-22T12:00Z') + n * 7 * 86_400_000;
    await bo.play(1, new Date(api.clock.ms).toISOString().slice(0, 10));
  }
  api.clock.ms += 7 * 86_400_000;
  const first = (await send(bo, 'GET', '/weeks')).body;
  expect(first.weeks).toHaveLength(26);
  expect(first.wins.map(({ player, weeks }) => `${player.name} ${weeks}`)).toEqual(['Bo 27', 'Ann 1']);
  expect((await send(bo, 'GET', `/weeks?cursor=${first.cursor}`)).body).toMatchObject({
    weeks: [{ monday: '2026-12-07', winners: [{ name: 'Ann' }, { name: 'Bo' }], counted: 80 }],
    cursor: null,
  });
  expect((await send(bo, 'GET', '/weeks?cursor=x')).body.code).toBe('invalid-request');
  expect((await send(await newPlayer(api), 'GET', '/weeks')).body.code).toBe('not-a-member');
}, 120_000);

describe('replacing a member', () => {
  const replace = (old, by, caller = ann) => send(caller, 'POST', `/members/${old.id}/replace`, { by: by.id });

  test('gives the new member the old rows and wins, in this club only, and the old result counts', async () => {
    const other = await cy.found('Other');
    await boWins();
    const old = await play(bo, 15, 1);
    await cy.join(club);
    await play(cy, 15, 5);
    await play(cy, 16, 3);
    for (const _ of [1, 2]) expect((await replace(bo, cy)).status).toBe(204);
    await play(bo, 16, 5);
    await play(bo, 17, 5);
    await bo.send('DELETE', '/me');
    await repairClubs(api.context);
    expect([await winners(), await week(14)]).toEqual([['07 Cy 80'], ['1 Cy 80', '2 Ann 0']]);
    expect(await ann.standings(club)).toMatchObject({ club, rows: [{ results: [old.result, { points: 60 }] }, {}] });
    expect(lines(await cy.standings(other))).toEqual(['1 Cy 160']);
  });

  test('lets the better row of a past week stand, and says beforehand what gives way', async () => {
    await cy.join(club);
    for (const [player, day, triples] of [
      [bo, 8, 4],
      [ann, 8, 5],
      [cy, 9, 3],
      [bo, 15, 1],
      [cy, 15, 5],
      [cy, 16, 2],
    ])
      await play(player, day, triples);
    expect((await send(ann, 'GET', `/members/${bo.id}/replace?by=${cy.id}`)).body).toEqual({
      results: [{ kind: 'jewels', date: dateOf(15), kept: 20, dropped: 100 }],
      weeks: [{ monday: dateOf(7), kept: 80, dropped: 60 }],
    });
    expect((await send(cy, 'GET', `/members/${bo.id}/replace?by=${cy.id}`)).body.code).toBe('not-the-owner');
    await replace(bo, cy);
    expect([await winners(), await week(7), await week(14)]).toEqual([
      ['07 Ann 100'],
      ['1 Ann 100', '2 Cy 80'],
      ['1 Cy 60', '2 Ann 0'],
    ]);
  });

  test.each([
    ['admin removes the old player', () => removePlayerNamed(api.context, 'Bo')],
    ['admin removes the old try', (won) => removeEntry(api.store, won.id)],
    ['the owner erases the old player', () => send(ann, 'DELETE', `/members/${bo.id}?erase=true`)],
  ])('keeps the wins when %s', async (_, act) => {
    const won = await boWins();
    await cy.join(club);
    await replace(bo, cy);
    await act(won);
    await repairClubs(api.context);
    expect(await winners()).toEqual(['07 Cy 80']);
  });

  test('works on a row that was removed first, which the list of members still has', async () => {
    await play(bo, 8, 4);
    await cy.join(club);
    await send(ann, 'DELETE', `/members/${bo.id}`);
    const listed = async () =>
      (await send(cy, 'GET', '/members')).body.members.map(
        ({ player, joinedAt, leftWeek }) => `${player.name} ${joinedAt.slice(0, 16)} ${leftWeek}`,
      );
    const current = ['Ann 2026-12-07T12:00 null', 'Cy 2026-12-08T12:00 null'];
    expect(await listed()).toEqual(['Bo 2026-12-07T12:00 2026-12-07', ...current]);
    await replace(bo, cy);
    expect([await week(7), await listed()]).toEqual([['1 Cy 80', '2 Ann 0'], current]);
  });

  test('can be done twice over, and is undone by nobody who comes back or leaves', async () => {
    await boWins();
    const di = await newPlayer(api, 'Di');
    await Promise.all([cy.join(club), di.join(club)]);
    await replace(bo, cy);
    await replace(cy, di);
    await bo.join(club);
    await send(di, 'DELETE', `/members/${di.id}`);
    expect([await week(7), await week(14)]).toEqual([
      ['1 Di 80', '2 Ann 40'],
      ['1 Ann 0', '1 Bo 0'],
    ]);
  });

  test('counts each try once if the old member comes back in the same week', async () => {
    await play(bo, 8, 4);
    await cy.join(club);
    await replace(bo, cy);
    await bo.join(club);
    await play(bo, 9, 1);
    expect(await week(7)).toEqual(['1 Cy 80', '2 Bo 20', '3 Ann 0']);
  });

  test('is for the owner, who can also hand on their own place', async () => {
    expect((await replace(ann, bo, bo)).body.code).toBe('not-the-owner');
    for (const by of [bo, cy]) expect((await replace(bo, by)).body.code).toBe('invalid-request');
    expect((await replace(cy, bo)).body.code).toBe('not-found');
    await cy.join(club);
    for (const _ of [1, 2]) expect((await replace(ann, cy)).status).toBe(204);
    expect((await bo.me()).clubs).toEqual([{ ...club, ownerId: cy.id }]);
  });
});

describe('an invite', () => {
  const preview = async ({ id, invite }) => (await api.post(`/clubs/${id}/preview`, { invite })).body;

  test('names its club to anyone, until the owner replaces it, which a repeated request does once', async () => {
    expect(await preview(club)).toEqual({ name: 'Office', members: 2, owner: 'Ann' });
    const end = (player) => send(player, 'POST', '/invite', { invite: club.invite });
    expect((await end(bo)).body.code).toBe('not-the-owner');
    const fresh = (await end(ann)).body.club;
    expect((await end(ann)).body.club).toEqual(fresh);
    expect([(await preview(club)).code, (await preview(fresh)).name]).toEqual(['wrong-invite', 'Office']);
  });

  test('is replaced by the removal of a member who has just deleted their profile', async () => {
    await bo.send('DELETE', '/me');
    await send(ann, 'DELETE', `/members/${bo.id}`);
    expect((await cy.join(club)).body.code).toBe('wrong-invite');
  });

  test("from the site's owner makes the first to join the club's owner", async () => {
    const started = await startOwnerlessClub(api.context, 'School');
    expect(await preview(started)).toEqual({ name: 'School', members: 0, owner: null });
    await cy.join(started);
    expect((await bo.join(started)).body.club.ownerId).toBe(cy.id);
  });
});

test('a try that is removed while a recount holds it stays out of the results and the club', async () => {
  const won = await play(bo, 8, 4);
  const entries = await allEntriesOf(api.store, 'jewels#2026-12-08');
  const weeks = await api.store.results.weeksOf(bo.id);
  await removeEntry(api.store, won.id);
  await recount(api.store, [entries]);
  expect((await bo.me()).results).toEqual([]);
  await api.store.clubRecords.add(club.id, dateOf(8), [{ ...weeks[0].results[0], playerId: bo.id }]);
  expect(await week(7)).toEqual(['1 Ann 0', '1 Bo 0']);
});

test('deleting a club deletes its record', async () => {
  await boWins();
  await send(ann, 'DELETE', '');
  const { Items } = await api.database.client.send(new ScanCommand({ TableName: api.tableName }));
  expect(Items.filter(({ pk }) => pk.S === `club#${club.id}`).map(({ sk }) => sk.S)).toEqual(['club']);
});

describe('a club from before clubs kept their own results', () => {
  const sample = JSON.parse(readFileSync(join(__dirname, '../formats/clubs-v1.json'), 'utf8'));
  const as = (name, method, path, body?) => api.call(method, path, { body, token: sample.players[name].key });
  const path = `/clubs/${sample.club.id}`;
  const pastWeeks = Object.entries(sample.replies).filter(([url]) => /from=[\d-]+$/.test(url));

  beforeEach(async () => {
    for (const Item of sample.items)
      await api.database.client.send(new PutItemCommand({ TableName: api.tableName, Item }));
    goTo(25, '13:00');
  });

  test('opens whole, with its winners', async () => {
    const read = Object.entries(sample.replies).map(async ([url, reply]) =>
      expect((await as('Ann', 'GET', url)).body).toMatchObject(reply),
    );
    await Promise.all(read);
    const { wins } = (await as('Bo', 'GET', `${path}/weeks`)).body;
    expect(wins.map(({ player, weeks }) => `${player.name} ${weeks}`)).toEqual(['Bo 2', 'Zoë 1', 'Ann 1']);
  });

  test.each([
    ['a join', () => as('Di', 'POST', `${path}/members`, { invite: sample.club.invite })],
    ['a new rule', () => as('Ann', 'PATCH', path, { counts: 'weekdays' })],
    ['a member leaving', () => as('Bo', 'DELETE', `${path}/members/${sample.players.Bo.id}`)],
    ['a deletion', () => as('Bo', 'DELETE', '/me')],
  ])('keeps its past weeks when its first change is %s', async (_, change) => {
    expect((await change()).status).toBeLessThan(300);
    const figures = ({ rows }) => rows.map(({ rank, player, results }) => [rank, player.id, results]);
    for (const [url, reply] of pastWeeks) expect(figures((await as('Ann', 'GET', url)).body)).toEqual(figures(reply));
  });
});

describe('a club whose item lists its members, with stored winners and an undated replacement', () => {
  const sample = JSON.parse(readFileSync(join(__dirname, '../formats/clubs-v2.json'), 'utf8'));
  const as = (name, method, path, body?) => api.call(method, path, { body, token: sample.players[name].key });
  const path = `/clubs/${sample.club.id}`;
  async function expectRepliesAsStored(pattern) {
    for (const { who, url, reply } of sample.replies.filter(({ url }) => pattern.test(url)))
      expect((await as(who, 'GET', url)).body).toMatchObject(reply);
  }

  beforeEach(async () => {
    for (const Item of sample.items)
      await api.database.client.send(new PutItemCommand({ TableName: api.tableName, Item }));
    api.clock.ms = Date.parse(sample.madeAt);
  });

  test('opens whole, and its closed weeks get their rising stars', async () => {
    await expectRepliesAsStored(/weeks|standings/);
    const { weeks } = (await as('Quin', 'GET', `${path}/weeks`)).body;
    expect(weeks).toMatchObject([
      { risers: [{ name: 'Rae' }], rise: 25 },
      { risers: [], rise: null },
    ]);
    expect((await as('Quin', 'GET', `${path}/standings`)).body.club.language).toBe('en');
  });

  test('keeps its owner and its closed weeks through a join, other changes and the removal of the replaced player', async () => {
    await cy.join(sample.club);
    await expectRepliesAsStored(/weeks|from=2026-12-(07|14)/);
    await as('Rae', 'DELETE', `${path}/members/${sample.players.Rae.id}`);
    await removePlayerNamed(api.context, sample.players.oldPat.id);
    await expectRepliesAsStored(/weeks|from=2026-12-(07|14)/);
    const { members } = (await as('Quin', 'GET', `${path}/members`)).body;
    expect(members.filter(({ leftWeek }) => !leftWeek)).toMatchObject([
      { player: { name: 'Pat' }, joinedAt: null, firstWeek: '2026-12-14' },
      { player: { name: 'Quin' } },
      { player: { name: 'Cy' } },
    ]);
  });
});

test('a stored club with dated replacements, summaries and chats opens whole', async () => {
  const sample = JSON.parse(readFileSync(join(__dirname, '../formats/clubs-v3.json'), 'utf8'));
  for (const Item of sample.items)
    await api.database.client.send(new PutItemCommand({ TableName: api.tableName, Item }));
  const later = apiOn(api.database, { chatHosts: ['chat.example.org'], now: () => new Date(sample.madeAt) });
  for (const { who, url, reply } of sample.replies)
    expect((await later.call('GET', url, { token: sample.players[who].key })).body).toMatchObject(reply);
});

test.each([
  ['Ann', 'ann'],
  ['Zoë', 'ZOE'],
  ['Ann B', 'Ann  B'],
  ['Ann', 'A\u200bnn'],
  ['Ann', 'Ａｎｎ'],
  ['Anna', 'Anna\u2800'],
  ['Anna', '\u0410nna'],
  ['Bill', 'BiII'],
])('%j and %j get tags, and nobody else does', async (one, other) => {
  await cy.join(club);
  await ann.send('PATCH', '/me', { name: one });
  await bo.send('PATCH', '/me', { name: other });
  const { tags } = await ann.standings(club);
  expect(Object.keys(tags)).toEqual([ann.id, bo.id]);
  for (const id of [ann.id, bo.id]) expect(`#${id}`.startsWith(tags[id]) && tags[id].length > 3).toBe(true);
  expect(tags[ann.id]).not.toBe(tags[bo.id]);
});

describe('streaks', () => {
  const streaks = async () => {
    const { streak, lenientStreak } = await ann.me();
    return [streak, lenientStreak];
  };

  test('a weekend off ends only the strict one, and a third day off ends both', async () => {
    for (const day of [10, 11]) await play(ann, day, 1);
    goTo(15, '00:59');
    expect(await streaks()).toEqual([0, 2]);
    goTo(15, '01:00');
    expect(await streaks()).toEqual([0, 0]);
  });

  test('the lenient one reaches back beyond the eight weeks of results', async () => {
    const dates = Array.from({ length: 70 }, (_, n) => new Date(api.clock.ms - n * 3 * 86_400_000).toISOString());
    const figures = { score: 1, target: 1, takebacks: 0 };
    for (const date of dates) await api.store.results.record(ann.id, 'pg', date.slice(0, 10), figures);
    expect(await streaks()).toEqual([1, 70]);
  });

  test('a day played under a clock that was three days ahead counts only once it has begun', async () => {
    for (const day of [7, 8, 11]) await play(ann, day, 1);
    goTo(8);
    expect(await streaks()).toEqual([2, 2]);
    goTo(11);
    expect(await streaks()).toEqual([1, 3]);
  });
});
