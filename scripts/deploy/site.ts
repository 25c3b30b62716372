/** The steps on the deployed site: the restore, the smoke test and the first invite. */
import { randomUUID } from 'node:crypto';
import { log } from '@clack/prompts';
import { deletePuzzle, gamesOf } from '../../cli/admin/pruning';
import { asTableFailure, openTarget } from '../../cli/admin/target';
import { orFail, type RunTool } from '../../cli/admin/tool';
import { SMOKE_SEED } from '../../cli/smoke/game';
import { smokeTest } from '../../cli/smoke/run';
import { withQrCode } from '../../cli/terminal/qr';
import { type Context, createContext } from '../../lambdas/features/context';
import { firstInvite } from '../../lambdas/features/owner/invite';
import { removePlayer } from '../../lambdas/features/profile/deletion';
import { addPlayer, newPlayerId } from '../../lambdas/features/profile/registration';
import { KINDS } from '../../shared/kinds/list';
import { makePuzzle } from '../../shared/text/puzzle-spec';
import { keep, kept } from './answers';

interface Site {
  readonly url: string;
  readonly table: string;
  readonly firstClub?: string;
  readonly backup?: { readonly file: string; readonly restore: RunTool };
}

export async function openSite({ url, table, firstClub, backup }: Site): Promise<void> {
  const { database, close } = await openTarget({ table }, backup && 'restore');
  try {
    // The settings are read afresh for each step, since the restore may change them.
    const current = async (): Promise<Context> => {
      const context = createContext(database, KINDS, { publicUrl: url });
      return { ...context, ...(await context.store.site.settings()) };
    };
    const restored = `${backup?.file} into ${table}`;
    if (backup && kept()['gridgames:restored'] !== restored) {
      log.step('Restoring the backup');
      log.message(await backup.restore({ ...(await current()), flags: {} }));
      keep({ 'gridgames:restored': restored });
    }
    await check(await current(), url);

    const first = await firstInvite(await current(), firstClub);
    if (first.status === 'no-owner')
      log.warn(
        `The site has players but no owner. Choose one:\nnode dist/gridgames.js admin owner NAME --table ${table} --region ${process.env.AWS_REGION}`,
      );
    if (first.status !== 'invite') return;
    log.success(`Whoever opens this invite first owns the site and the club ${first.clubName}, so open it yourself:`);
    console.log(withQrCode(`${url}/#/${first.route}`));
  } catch (error) {
    throw asTableFailure(database, error);
  } finally {
    await close();
  }
}

/** The test's players are noted before they are made, so that the next run removes them if this one is killed. */
async function check(context: Context, url: string): Promise<void> {
  log.step('Checking the site');
  const [nonce, ...others] = [randomUUID(), randomUUID(), randomUUID()];
  const ids = [...(kept()['gridgames:smokePlayers'] ?? []), ...[nonce, ...others].map(newPlayerId)];
  keep({ 'gridgames:smokePlayers': ids });
  try {
    const { key } = orFail(await addPlayer(context, { name: 'smoke test', nonce }));
    await smokeTest(url, key, others);
  } finally {
    for (const id of ids) if (await context.store.players.get(id)) await removePlayer(context, id);
    for (const kind of KINDS) {
      const { id } = orFail(makePuzzle(kind, { kind: kind.name, seed: SMOKE_SEED }, context.now()));
      orFail(await deletePuzzle(context, id, await gamesOf(context, id)));
    }
    keep({ 'gridgames:smokePlayers': undefined });
  }
}
