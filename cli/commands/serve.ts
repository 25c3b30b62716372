import type { Server } from 'node:http';
import { join } from 'node:path';
import { CHAT_HOSTS_WANTED, parseChatHosts } from '../../lambdas/features/chat/hosts';
import { createContext } from '../../lambdas/features/context';
import type { Handler } from '../../lambdas/http/handler';
import { createApi } from '../../lambdas/http/services';
import { createLog } from '../../lambdas/log';
import {
  ACCESS_MODES,
  type Access,
  DEFAULT_CALLER_ALLOWANCE,
  DEFAULT_DAILY_SOLVER_SECONDS,
  type Limits,
} from '../../lambdas/settings';
import { isTimeZone, timeZoneWarning } from '../../shared/engine/days';
import { KINDS } from '../../shared/kinds/list';
import { printable } from '../../shared/text/text';
import { openTarget } from '../admin/target';
import { CommandError, codeOf, messageOf, parseFlags, readUrl, usageError, wholeNumberFlag } from '../command';
import { DEFAULT_FOLDER, recordAddress } from '../database/data-folder';
import { LOCAL_TABLE } from '../database/embedded-table';
import { quietSdk } from '../quiet-sdk';
import { createHttpServer, createListener, servePage } from '../server/http-server';
import { close, listen } from '../server/listen';
import { callerAddressBehind, readTrustedProxies } from '../server/proxy';
import { solveInThreads } from '../server/solver-threads';
import { repeatTimer } from '../server/timer';

export const help = `Usage: gridgames serve [flags]

Serves the page and the API on this machine, until Ctrl-C.

  --port PORT              Default 3000. 0 takes any free port.
  --host HOST              Default 127.0.0.1, which only this machine can reach.
  --data DIR               Where games and scores are kept. Default ${DEFAULT_FOLDER}.
  --dynamodb-endpoint URL  Use this DynamoDB-protocol server in place of --data.
                           The table '${LOCAL_TABLE}' is created there if it is missing.
  --time-zone NAME         Where the challenges' days turn, such as Europe/Berlin. Default: this machine's.
  --access MODE            open (the default), or invite for a private site: only its players
                           can use it, and a new player needs a club's invite.
  --allowance N            Each address may spend N units a day. Without it, this machine
                           has no limit and any other address has ${DEFAULT_CALLER_ALLOWANCE}.
  --public-url URL         The address that players use, for links and passkeys. It may have a
                           path, which your proxy strips. Default http://localhost:PORT.
  --trust-proxy ADDRESS,…  Take the caller from X-Forwarded-For on connections from these
                           addresses or ranges, and from no others.
  --chat-hosts HOST[:PORT],…
                           Chat servers, such as Mattermost, that clubs may post to, besides
                           Slack, Discord, Teams and Google Chat.
  --verbose                Log every request as JSON, and not only faults.`;

/** This file runs as a bundle in dist/commands. */
const DIST = join(__dirname, '..');

export async function run(args: string[]): Promise<void> {
  const { values } = parseFlags(args, {
    port: { type: 'string', default: '3000' },
    host: { type: 'string', default: '127.0.0.1' },
    data: { type: 'string', default: DEFAULT_FOLDER },
    'dynamodb-endpoint': { type: 'string' },
    'time-zone': { type: 'string' },
    access: { type: 'string', default: 'open' },
    allowance: { type: 'string' },
    'public-url': { type: 'string' },
    'trust-proxy': { type: 'string' },
    'chat-hosts': { type: 'string', default: '' },
    verbose: { type: 'boolean' },
  });
  const port = wholeNumberFlag('port', values.port, 0, 65_535);
  // Node takes an empty host to mean every interface.
  if (values.host === '') throw usageError('--host needs a name or an address');
  const timeZone = readTimeZone(values['time-zone']);
  const zoneWarning = timeZoneWarning(timeZone, new Date());
  if (zoneWarning) console.error(zoneWarning);
  const access = readAccess(values.access);
  const limits = readLimits(values.allowance);
  const endpoint = values['dynamodb-endpoint'];
  const givenUrl = values['public-url'] === undefined ? undefined : readUrl('--public-url', values['public-url']);
  const trustedProxies = readTrustedProxies(values['trust-proxy']);
  const chatHosts = parseChatHosts(values['chat-hosts']);
  if (!chatHosts) throw usageError(`--chat-hosts needs ${CHAT_HOSTS_WANTED}`);

  quietSdk();
  const opened = await openTarget(
    endpoint === undefined ? { data: values.data } : { 'dynamodb-endpoint': endpoint },
    'serve',
  );
  const server = createHttpServer();
  try {
    const stopped = stopSignal();
    // With port 0, the handlers can be told their address only once the server listens.
    const url = await listenOrExplain(server, port, values.host);
    const publicUrl = givenUrl ?? onLocalhost(url);
    if (endpoint === undefined) recordAddress(values.data, { publicUrl });
    const log = createLog(values.verbose ? 'INFO' : 'WARN');
    const context = createContext(opened.database, KINDS, { log, timeZone, access, limits, publicUrl, chatHosts });
    const solver = solveInThreads(join(DIST, 'solver-worker.js'));
    const api = createApi(context, KINDS, solver);
    const journaledApi: Handler = (event) => opened.journaled(() => api(event));
    const page = servePage(join(DIST, 'web'), publicUrl);
    server.on('request', createListener(journaledApi, page, callerAddressBehind(trustedProxies, log)));
    console.log(`gridgames is ready at ${url}`);
    // A script gets only the line above, from which it may read the URL.
    if (process.stdout.isTTY && publicUrl !== url) console.log(`Play at ${publicUrl}, which links and passkeys use`);
    await repeatTimer({ ...context, ...solver, kinds: KINDS }, opened, stopped);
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

/** A machine whose zone is not set, or is not one that Node knows, keeps UTC. */
function readTimeZone(given?: string): string {
  const timeZone = given ?? Intl.DateTimeFormat().resolvedOptions().timeZone ?? '';
  if (isTimeZone(timeZone)) return timeZone;
  if (given === undefined) return 'UTC';
  throw usageError(`--time-zone needs an IANA name such as Europe/Berlin, not '${printable(given)}'`);
}

function readAccess(given: string): Access {
  const access = ACCESS_MODES.find((mode) => mode === given);
  if (access) return access;
  throw usageError(`--access needs ${ACCESS_MODES.join(' or ')}, not '${printable(given)}'`);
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
