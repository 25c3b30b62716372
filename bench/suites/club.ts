/** What a club costs the table: its standings as it grows, and a finish as its player joins more clubs. */

import { Players, Results } from '../../lambdas/players/items';
import type { Replies } from '../../shared/api/routes';
import { MAX_CLUBS_A_PLAYER, MAX_MEMBERS } from '../../shared/api/types';
import { addDays, mondayOf, utcDateOf } from '../../shared/engine/days';
import { KINDS } from '../../shared/kinds/list';
import { type Call, meter } from '../meter';
import { printTable } from '../report';
import { postEvent, type Rig, withRig } from '../rig';

export async function run(): Promise<void> {
  const rows = await withRig(async (rig) => {
    const calls = meter(rig.database);
    async function costOf(label: string, request: () => Promise<unknown>): Promise<(string | number)[]> {
      calls.length = 0;
      await request();
      const own = calls.filter(({ isAllowance }) => !isAllowance);
      return [label, own.length, calls.length - own.length, unitsOf(own, /Get|Query/), unitsOf(own, /Put|Update/)];
    }
    const figures: (string | number)[][] = [];
    for (const size of [25, MAX_MEMBERS])
      figures.push(await costOf(`A week's standings, ${size} members`, await fullWeek(rig, size)));
    for (const [n, clubs] of [0, MAX_CLUBS_A_PLAYER].entries()) {
      figures.push(
        await costOf(`A try's finish, in ${clubs} clubs`, await tryToFinish(rig, clubs, KINDS[n]?.name ?? '')),
      );
    }
    return figures;
  });
  printTable('A club', ['Request', 'Calls', 'Calls for the allowance', 'Read units', 'Write units'], rows);
}

function unitsOf(calls: readonly Call[], actions: RegExp): number {
  return calls.reduce((sum, { action, units }) => sum + (actions.test(action) ? units : 0), 0);
}

async function post<Reply>(rig: Rig, path: string, body: object, token?: string): Promise<Reply> {
  return JSON.parse(await rig.send(postEvent(path, body, token)));
}

const newPlayer = (rig: Rig): Promise<Replies['createPlayer']> => post(rig, '/players', { name: 'Player' });

/** Every member has a result for every challenge of the week. */
async function fullWeek(rig: Rig, size: number): Promise<() => Promise<unknown>> {
  const owner = await newPlayer(rig);
  const { club } = await post<Replies['createClub']>(rig, '/clubs', { name: 'Club' }, owner.key);
  const results = new Results(rig.database);
  const monday = mondayOf(utcDateOf(new Date()));
  for (let n = 0; n < size; n++) {
    const { player, key } = n === 0 ? owner : await newPlayer(rig);
    await post(rig, `/clubs/${club.id}/members`, { invite: club.invite }, key);
    for (let day = 0; day < 7; day++) {
      for (const { name } of KINDS)
        await results.record(player.id, name, addDays(monday, day), { score: 400, target: 450, takebacks: 1 });
    }
  }
  const event = postEvent(`/clubs/${club.id}/standings`, {}, owner.key);
  const { requestContext } = event;
  return () =>
    rig.send({ ...event, requestContext: { ...requestContext, http: { ...requestContext.http, method: 'GET' } } });
}

/** The player has played before, and the leaderboard is empty, so that only the clubs differ. */
async function tryToFinish(rig: Rig, clubs: number, kind: string): Promise<() => Promise<unknown>> {
  const { player, key } = await newPlayer(rig);
  await new Players(rig.database).keepForGood(player.id);
  for (let n = 0; n < clubs; n++) await post(rig, '/clubs', { name: `Club ${n}` }, key);
  const { game } = await post<Replies['startTry']>(rig, `/challenges/${kind}/${utcDateOf(new Date())}/try`, {}, key);
  return () => post(rig, `/games/${game.id}/finish`, {}, key);
}
