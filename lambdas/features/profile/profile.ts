import type { Replies } from '../../../shared/api/routes';
import { accept } from '../../../shared/engine/outcome';
import { tryId } from '../../store/results';
import { isNamed } from '../../store/upgrades';
import { calendarOf } from '../calendar';
import { clubsOf, viewOfClub } from '../clubs/clubs';
import { copyNameToClubs } from '../clubs/copies';
import { type Context, LOST_RACE, type Operation } from '../context';
import { readName } from '../fields';
import { isClosed } from '../seal';
import { recordOf } from './results';

export const getMe: Operation<'getMe'> = async (context, { player }) => {
  const { id, name } = player;
  const [record, clubs, unfinished] = await Promise.all([
    recordOf(context, id),
    clubsOf(context.store, player),
    unfinishedTriesOf(context, id),
  ]);
  return accept({ player: { id, name }, named: isNamed(player), ...record, clubs: clubs.map(viewOfClub), unfinished });
};

export const renameMe: Operation<'renameMe'> = async (context, { player, body }) => {
  const { id } = player;
  const name = readName(body.name);
  if (!name.ok) return name;
  const keepsName = body.ifUnnamed && isNamed(player);
  // The write fails if the player was named or deleted since they were read. The request then starts again.
  if (!keepsName && !(await context.store.players.rename(id, name.value, body.ifUnnamed))) return LOST_RACE;
  await copyNameToClubs(context, id);
  return accept({ player: { id, name: keepsName ? player.name : name.value } });
};

async function unfinishedTriesOf(context: Context, playerId: string): Promise<Replies['getMe']['unfinished']> {
  const { store, kinds, now } = context;
  const ids = (await calendarOf(context)).openDates.flatMap((date) =>
    kinds.map(({ name }) => tryId(playerId, name, date)),
  );
  const games = await Promise.all(ids.map((id) => store.games.get(id)));
  return games.flatMap((game) =>
    game?.mode === 'try' && !game.finishedAt && !isClosed(game, now())
      ? { kind: game.kind.name, date: game.date, gameId: game.id, score: game.state.score }
      : [],
  );
}
