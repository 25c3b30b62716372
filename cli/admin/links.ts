/** The tools that let somebody in. Each prints a link for the owner to pass on. */

import { startOwnerlessClub } from '../../lambdas/features/clubs/founding';
import type { Context } from '../../lambdas/features/context';
import { startOwnersClub } from '../../lambdas/features/owner/invite';
import { giveKey } from '../../lambdas/features/owner/players';
import { parseName } from '../../shared/text/name';
import { shown } from '../command';
import { findPlayer } from './people';
import { orFail, type ToolContext } from './tool';

export async function linkPlayer(context: Context, given: string): Promise<string> {
  const player = await findPlayer(context, given);
  const { key } = orFail(await giveKey(context, player.id));
  return withLink(
    context,
    `Whoever opens this link plays as ${shown(player.name)}, so send it to nobody else:`,
    `me/${key}`,
  );
}

export async function startClub(context: ToolContext, typed: string): Promise<string> {
  const forOwner = context.flags['site-owner'];
  const { id, name, invite } = await (forOwner ? startOwnersClub : startOwnerlessClub)(
    context,
    orFail(parseName(typed)),
  );
  const owned = forOwner ? 'it and the site' : 'it';
  const sentence = `Started the club ${shown(name)}. The first to join by this link owns ${owned}, so open it yourself first:`;
  return withLink(context, sentence, `join/${id}/${invite}`);
}

/** The secret follows the `#`, so a browser never sends it to the server as part of a URL. */
function withLink({ publicUrl }: Context, sentence: string, route: string): string {
  const advice = publicUrl ? '' : "Put the site's address in place of SITE, or give it with --public-url\n";
  return `${sentence}\n${publicUrl ?? 'SITE'}/#/${route}\n${advice}`;
}
