import { createServer, type Server } from 'node:http';
import { join } from 'node:path';
import { createContext } from '../../lambdas/features/context';
import { firstInvite } from '../../lambdas/features/owner/invite';
import type { Handler } from '../../lambdas/http/handler';
import { createApi } from '../../lambdas/http/services';
import { createLog } from '../../lambdas/log';
import { DEFAULT_CALLER_ALLOWANCE, DEFAULT_DAILY_SOLVER_SECONDS, type Limits } from '../../lambdas/settings';
import { KINDS } from '../../shared/kinds/list';
import { printable } from '../../shared/text/text';
import { asTableFailure, openTarget } from '../admin/target';
import { CommandError, codeOf, messageOf, parseFlags, readUrl, usageError, wholeNumberFlag } from '../command';
import { DEFAULT_FOLDER, readAddress, recordAddress } from '../database/data-folder';
import { LOCAL_TABLE } from '../database/embedded-table';
import { unlessDamaged } from '../database/problems';
import { quietSdk } from '../quiet-sdk';
import { dailyBackups } from '../server/backups';
import { createListener, KEEP_ALIVE_MS, servePage } from '../server/http-server';
import { close, listen } from '../server/listen';
import { callerAddressBehind, readTrustedProxies } from '../server/proxy';
import { applySettings, readSettingFlags } from '../server/settings';
import { solveInThreads } from '../server/solver-threads';
import { repeatTimer } from '../server/timer';
import { withQrCode } from '../terminal/qr';

export const help = `Usage: gridgames serve [flags]

Serves the page and the API on this machine, until Ctrl-C.

  --port PORT              Default 3000. 0 takes any free port.
  --host HOST              Default 127.0.0.1, which only this machine can reach.
  --data DIR               Where games and scores are kept. Default ${DEFAULT_FOLDER}.
  --dynamodb-endpoint URL  Use this DynamoDB-protocol server in place of --data.
                           The table '${LOCAL_TABLE}' is created there if it is missing.
  --backups DIR            Where the daily backups go. Default: backups in the data folder.
  --allowance N            Each address may spend N units a day. Without it, this machine
                           has no limit and any other address has ${DEFAULT_CALLER_ALLOWANCE}.
  --trust-proxy ADDRESS,…  Take the caller from X-Forwarded-For on connections from these
                           addresses or ranges, and from no others.
  --verbose                Log every request as JSON, and not only faults.

The site remembers these, so each is needed only to change it. '' clears the last two.

  --access MODE            open (at first), or invite for a private site: only its players
                           can use it, and a new player needs a club's invite.
  --time-zone NAME         Where the challenges' days turn, such as Europe/Berlin. At first this machine's.
  --public-url URL         The address that players use, for links and passkeys. It may have a
                           path, which your proxy strips. At first http://localhost:PORT.
  --chat-hosts HOST[:PORT],…
                           Chat servers, such as Mattermost, that clubs may post to, besides
                           Slack, Discord, Teams and Google Chat.`;

/** This file runs as a bundle in dist/commands. */
const DIST = join(__dirname, '..');

export async function run(args: string[]): Promise<void> {
  const { values } = parseFlags(args, {
    port: { type: 'string', default: '3000' },
    host: { type: 'string', default: '127.0.0.1' },
    data: { type: 'string', default: DEFAULT_FOLDER },
    'dynamodb-endpoint': { type: 'string' },
    'time-zone': { type: 'string' },
    backups: { type: 'string' },
    access: { type: 'string' },
    allowance: { type: 'string' },
    'public-url': { type: 'string' },
    'trust-proxy': { type: 'string' },
    'chat-hosts': { type: 'string' },
    verbose: { type: 'boolean' },
  });
  const port = wholeNumberFlag('port', values.port, 0, 65_535);
  // Node takes an empty host to mean every interface.
  if (values.host === '') throw usageError('--host needs a name or an address');
  const given = readSettingFlags(values);
  const limits = readLimits(values.allowance);
  const trustedProxies = readTrustedProxies(values['trust-proxy']);
  const givenUrl = values['public-url'] && readUrl('--public-url', values['public-url']);
  const endpoint = values['dynamodb-endpoint'];
  const data = endpoint === undefined ? values.data : undefined;
  if (!data && values.backups !== undefined) throw usageError('--backups cannot go with --dynamodb-endpoint');

  quietSdk();
  const opened = await openTarget({ data, 'dynamodb-endpoint': endpoint }, 'serve');
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  try {
    const stopped = stopSignal();
    const log = createLog(values.verbose ? 'INFO' : 'WARN');
    const base = createContext(opened.database, KINDS, { log, limits });
    const settings = await applySettings(base, given);
    const first = settings.access === 'invite' ? await unlessDamaged(firstInvite({ ...base, ...settings })) : undefined;
    const last = data ? readAddress(data) : undefined;
    // An empty --public-url clears the address that the folder remembers.
    const ownersUrl = givenUrl ?? (last?.isGiven ? last.publicUrl : '');

    // With port 0, the handlers can be told their address only once the server listens.
    const url = onLocalhost(await listenOrExplain(server, port, values.host));
    const publicUrl = ownersUrl || url;
    if (data) recordAddress(data, { publicUrl, isGiven: ownersUrl !== '' });
    const context = { ...base, ...settings, publicUrl };
    const solver = solveInThreads(join(DIST, 'solver-worker.js'));
    const api = createApi(context, KINDS, solver);
    const journaledApi: Handler = (event) => opened.journaled(() => api(event));
    const page = servePage(join(DIST, 'web'), publicUrl);
    server.on('request', createListener(journaledApi, page, callerAddressBehind(trustedProxies, log)));

    const lines = [`gridgames is ready at ${url}`];
    if (publicUrl !== url) lines.push(`Play at ${publicUrl}, which links and passkeys use`);
    if (first?.status === 'invite')
      lines.push(
        'Whoever opens this invite first owns the site, so open it yourself:',
        withQrCode(`${publicUrl}/#/${first.route}`),
      );
    console.log(lines.join('\n'));
    const backups = data ? [dailyBackups(data, values.backups ?? join(data, 'backups'), stopped)] : [];
    await repeatTimer({ ...context, ...solver, kinds: KINDS }, opened, stopped, backups);
  } catch (error) {
    throw asTableFailure(opened.database, error);
  } finally {
    await close(server);
    await opened.close();
  }
  // A search that is still running in its thread would keep the process alive.
  process.exit();
}

/** Passkeys work on `localhost`, but never on an IP address. */
function onLocalhost(url: string): string {
  return url.replace(/\/\/(127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):/, '//localhost:');
}

function readLimits(allowance?: string): Limits {
  return {
    callerAllowance:
      allowance === undefined ? DEFAULT_CALLER_ALLOWANCE : wholeNumberFlag('allowance', allowance, 1, 1_000_000_000),
    dailySolverSeconds: DEFAULT_DAILY_SOLVER_SECONDS,
    exemptsLoopback: allowance === undefined,
  };
}

function listenOrExplain(server: Server, port: number, host: string): Promise<string> {
  return listen(server, port, host).catch((error: unknown) => {
    if (codeOf(error) === 'EADDRINUSE') throw new CommandError(`Port ${port} is in use. Choose another with --port`);
    throw new CommandError(`Cannot listen on ${printable(host)}, port ${port}: ${messageOf(error)}`);
  });
}

/** The listeners are never removed, because npm passes on a Ctrl-C that the terminal has already delivered once. */
function stopSignal(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  return stop.signal;
}
