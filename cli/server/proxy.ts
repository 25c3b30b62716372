/** Tells callers apart behind a reverse proxy, where every connection comes from the proxy's own address. */
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import proxyaddr from 'proxy-addr';
import type { Log } from '../../lambdas/log';
import { printable } from '../../shared/text/text';
import { usageError } from '../command';

export type IsTrusted = (address: string, hop: number) => boolean;
export type CallerAddress = (request: IncomingMessage) => string;

/** Reads `--trust-proxy`: addresses or ranges, separated by commas. Without the flag no proxy is trusted. */
export function readTrustedProxies(text?: string): IsTrusted {
  try {
    return proxyaddr.compile(text?.split(',').map((address) => address.trim()) ?? []);
  } catch {
    throw usageError(
      `--trust-proxy needs IP addresses or ranges, such as 127.0.0.1,10.0.0.0/8, not '${printable(text ?? '')}'`,
    );
  }
}

/** Anyone can send `X-Forwarded-For`, so only the part of it that trusted proxies added counts. */
export function callerAddressBehind(isTrusted: IsTrusted, log: Log): CallerAddress {
  let hasWarned = false;
  return (request) => {
    const peer = request.socket.remoteAddress ?? '';
    if (isTrusted(peer, 0)) {
      const hops = proxyaddr.all(request).map(withoutPort);
      return hops.find((address, hop) => !isTrusted(address, hop)) ?? hops.at(-1) ?? peer;
    }
    if (!hasWarned && (request.headers['x-forwarded-for'] || request.headers.forwarded)) {
      hasWarned = true;
      log.warn(
        `A request was forwarded by ${peer}, so all who play through it count as one caller. If that is your proxy, add --trust-proxy ${peer}`,
        {},
      );
    }
    return peer;
  };
}

/** Some proxies write `192.0.2.1:4711` or `[2001:db8::1]:4711`, and a caller has a new port for each connection. */
function withoutPort(hop: string): string {
  return isIP(hop) ? hop : hop.replace(/:\d+$|[[\]]/g, '');
}
