import type { Replies } from '../../../shared/api/routes';
import { accept } from '../../../shared/engine/outcome';
import { isListed } from '../../store/players';
import { tryId } from '../../store/results';
import { isNamed } from '../../store/upgrades';
import { calendarOf } from '../calendar';
import { clubsOf, viewOfClub } from '../clubs/clubs';
import { copyNameToClubs } from '../clubs/copies';
import { playerIn } from '../clubs/history';
import { type Context, LOST_RACE, type Operation } from '../context';
import { readName } from '../fields';
import { isClosed } from '../seal';
import { recordOf } from './results';

export const getMe: Operation<'getMe'> = async (context, { player }) => {
  const { id, name } = player;
  const [record, clubs, unfinished, siteOwner] = await Promise.all([
    recordOf(context, id),
    clubsOf(context.store, player),
    unfinishedTriesOf(context, id),
    context.store.site.isOwner(id),
  ]);
  const heirs = clubs.flatMap((club) => {
    const [owner, heir] = club.members;
    return owner === id ? [[club.id, heir ? playerIn(club, heir) : null]] : [];
  });
  return accept({
    player: { id, name },
    named: isNamed(player),
    listed: isListed(player),
    siteOwner,
    access: context.access,
    ...record,
    clubs: clubs.map(viewOfClub),
    heirs: Object.fromEntries(heirs),
    unfinished,
  });
};

export const updateMe: Operation<'renameMe'> = async (context, { player, body }) => {
  const { id } = player;
  const { players } = context.store;
  const name = body.name === undefined && body.listed !== undefined ? accept(undefined) : readName(body.name);
  if (!name.ok) return name;
  const newName = body.ifUnnamed && isNamed(player) ? undefined : name.value;
  // Hiding comes before the rename and showing after it, so that a request which is cut off never makes the wrong name public.
  if (body.listed === false) await players.setListed(id, false);
  // The write fails if the player was named or deleted since they were read. The request then starts again.
  if (newName && !(await players.rename(id, newName, body.ifUnnamed))) return LOST_RACE;
  if (body.listed) await players.setListed(id, true);
  if (name.value) await copyNameToClubs(context, id);
  return accept({ player: { id, name: newName ?? player.name } });
};

async function unfinishedTriesOf(context: Context, playerId: string): Promise<Replies['getMe']['unfinished']> {
  const { store, kinds, now } = context;
  const ids = (await calendarOf(context)).openDates.flatMap((date) =>
    kinds.map(({ name }) => tryId(playerId, name, date)),
  );
  return (await store.games.getMany(ids)).flatMap((game) =>
    game.mode === 'try' && !game.finishedAt && !isClosed(game, now())
      ? { kind: game.kind.name, date: game.date, gameId: game.id, score: game.state.score }
      : [],
  );
}
