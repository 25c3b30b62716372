/** What a club costs the table: its standings as it grows, a finish as its player joins more clubs, and its stored titles. */

import { ClubRecords } from '../../lambdas/store/club-records';
import { Players } from '../../lambdas/store/players';
import { MAX_CLUBS_A_PLAYER, MAX_MEMBERS } from '../../shared/api/limits';
import type { Replies } from '../../shared/api/routes';
import type { Club } from '../../shared/api/types';
import { addDays, DAY_MS, mondayOf, utcDateOf } from '../../shared/engine/days';
import { KINDS } from '../../shared/kinds/list';
import { counted } from '../../shared/text/text';
import { type Call, meter } from '../meter';
import { printTable } from '../report';
import { postEvent, type Rig, withRig } from '../rig';

const WEEKS = 156;

export async function run(): Promise<void> {
  let shiftMs = 0;
  const now = (): Date => new Date(Date.now() + shiftMs);
  const rows = await withRig(async (rig) => {
    const calls = meter(rig.database);
    async function costOf(label: string, request: () => Promise<unknown>): Promise<(string | number)[]> {
      calls.length = 0;
      await request();
      const own = calls.filter(({ isAllowance }) => !isAllowance);
      const [reads, writes] = [own.filter(isRead), own.filter((call) => !isRead(call))];
      return [label, reads.length, sumOf(reads, 'items'), sumOf(reads, 'units'), writes.length, sumOf(writes, 'units')];
    }
    const figures: (string | number)[][] = [];
    for (const size of [25, MAX_MEMBERS]) {
      const { club, key } = await fullWeek(rig, size);
      figures.push(
        await costOf(`A week's standings, ${size} members`, () => get(rig, `/clubs/${club.id}/standings`, key)),
      );
      figures.push(await costOf(`The day's last finish, in a club of ${size}`, await tryToFinish(rig, key)));
    }
    for (const clubs of [0, 1, MAX_CLUBS_A_PLAYER]) {
      const { player, key } = await newPlayer(rig);
      await new Players(rig.database).keepForGood(player.id);
      for (let n = 0; n < clubs; n++) await post(rig, '/clubs', { name: `Club ${n}` }, key);
      figures.push(await costOf(`A finish, in ${counted(clubs, 'club')} of one`, await tryToFinish(rig, key)));
    }
    const { club, key } = await fullWeek(rig, MAX_MEMBERS);
    shiftMs = WEEKS * 7 * DAY_MS;
    const readTitles = (): Promise<unknown> => get(rig, `/clubs/${club.id}/weeks`, key);
    await readTitles();
    figures.push(await costOf(`The stored titles of ${WEEKS} weeks, ${MAX_MEMBERS} members`, readTitles));
    return figures;
  }, now);
  printTable('A club', ['Request', 'Reads', 'Items read', 'Read units', 'Writes', 'Write units'], rows);
}

function isRead({ action }: Call): boolean {
  return /Get|Query/.test(action);
}

function sumOf(calls: readonly Call[], figure: 'items' | 'units'): number {
  return calls.reduce((sum, call) => sum + call[figure], 0);
}

async function post<Reply>(rig: Rig, path: string, body: object, token?: string): Promise<Reply> {
  return JSON.parse(await rig.send(postEvent(path, body, token)));
}

const newPlayer = (rig: Rig): Promise<Replies['createPlayer']> =>
  post(rig, '/players', { name: 'Alexandra Fernández' });

/** Gives the club and its owner's key. Every member has a result for every challenge of the week. */
async function fullWeek(rig: Rig, size: number): Promise<{ club: Club; key: string }> {
  const owner = await newPlayer(rig);
  const { club } = await post<Replies['createClub']>(rig, '/clubs', { name: 'Club' }, owner.key);
  const ids = [owner.player.id];
  while (ids.length < size) {
    const { player, key } = await newPlayer(rig);
    await post(rig, `/clubs/${club.id}/members`, { invite: club.invite }, key);
    ids.push(player.id);
  }
  const figures = { score: 400, target: 450, takebacks: 1 };
  for (let day = 0; day < 7; day++) {
    const date = addDays(mondayOf(utcDateOf(new Date())), day);
    const results = ids.flatMap((playerId) => KINDS.map(({ name }) => ({ playerId, kind: name, date, ...figures })));
    await new ClubRecords(rig.database).add(club.id, date, results);
  }
  return { club, key: owner.key };
}

function get(rig: Rig, path: string, key: string): Promise<unknown> {
  const event = postEvent(path, {}, key);
  const { requestContext } = event;
  return rig.send({ ...event, requestContext: { ...requestContext, http: { ...requestContext.http, method: 'GET' } } });
}

/** Each try is handed in without a move, so all have the same score and only the clubs differ. */
async function tryToFinish(rig: Rig, key: string): Promise<() => Promise<unknown>> {
  const kind = KINDS[0]?.name;
  const { game } = await post<Replies['startTry']>(rig, `/challenges/${kind}/${utcDateOf(new Date())}/try`, {}, key);
  return () => post(rig, `/games/${game.id}/finish`, {}, key);
}
