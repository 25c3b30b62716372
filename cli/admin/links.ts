/** The tools that let somebody in. Each prints a link for the owner to pass on. */
import { startOwnerlessClub } from '../../lambdas/features/clubs/founding';
import type { Context } from '../../lambdas/features/context';
import { addKey } from '../../lambdas/features/players/credentials';
import { isActive } from '../../lambdas/features/players/keys';
import { accept, refuse } from '../../shared/engine/outcome';
import { parseName } from '../../shared/text/name';
import { shown } from '../terminal/columns';
import { findPlayer } from './people';
import { orFail } from './tool';

export async function linkPlayer(context: Context, given: string): Promise<string> {
  const { id } = await findPlayer(context, given);
  const added = await addKey(context, id, async () => {
    const player = await context.store.players.get(id);
    return player && isActive(player, context.now())
      ? accept(player)
      : refuse('not-found', 'This player has been deleted');
  });
  const { player, key } = orFail(added);
  return withLink(
    context,
    `Whoever opens this link plays as ${shown(player.name)}, so send it to nobody else:`,
    `me/${key}`,
  );
}

export async function startClub(context: Context, typed: string): Promise<string> {
  const { id, name, invite } = await startOwnerlessClub(context, orFail(parseName(typed)));
  const sentence = `Started the club ${shown(name)}. The first to join by this link owns it, so open it yourself first:`;
  return withLink(context, sentence, `join/${id}/${invite}`);
}

/** The secret follows the `#`, so a browser never sends it to the server as part of a URL. */
function withLink({ publicUrl }: Context, sentence: string, route: string): string {
  const advice = publicUrl ? '' : "Put the site's address in place of SITE, or give it with --public-url\n";
  return `${sentence}\n${publicUrl ?? 'SITE'}/#/${route}\n${advice}`;
}
