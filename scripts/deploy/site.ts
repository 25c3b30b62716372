/** The steps on the deployed site: the restore, the smoke test and the first invite. */
import { randomUUID } from 'node:crypto';
import { log } from '@clack/prompts';
import type { PreparedRestore } from '../../cli/admin/backup/restore';
import { deletePuzzle, gamesOf } from '../../cli/admin/pruning';
import { asTableFailure, contextOn, openTarget } from '../../cli/admin/target';
import { orFail } from '../../cli/admin/tool';
import { SMOKE_SEED } from '../../cli/smoke/game';
import { smokeTest } from '../../cli/smoke/run';
import { withQrCode } from '../../cli/terminal/qr';
import type { Context } from '../../lambdas/features/context';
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
  readonly restore?: PreparedRestore;
}

export async function openSite({ url, table, firstClub, restore }: Site): Promise<void> {
  const { database, close } = await openTarget({ table }, restore && 'restore');
  try {
    const restored = `${restore?.sha256} into ${table}`;
    if (kept()['gridgames:restored'] === restored) {
      log.info('An earlier run has restored this backup');
    } else if (restore) {
      log.step('Restoring the backup');
      log.message(await restore(await contextOn(database, url)));
      keep({ 'gridgames:restored': restored });
    }
    const context = await contextOn(database, url);
    await check(context, url);

    const first = await firstInvite(context, firstClub);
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
