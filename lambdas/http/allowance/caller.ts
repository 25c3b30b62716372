/** Which address a request counts against. */
import { hash, randomBytes } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import { type Limits, ORIGIN_SECRET_HEADER } from '../../settings';

/** For `serve`, which has no origin secret. It is never stored, so nobody can test addresses against the table's hashes. */
const SALT = randomBytes(32).toString('hex');

/**
 * Returns a hash of the caller's address, or undefined for a caller who has no limit. For IPv6 it is a hash of the /56,
 * since one household is given all of those addresses. The hash changes with the date, so that nobody can be followed
 * from day to day.
 */
export function callerOf(
  sourceIp: string | undefined,
  headers: Readonly<Record<string, string | undefined>>,
  { originSecret, exemptsLoopback }: Limits,
  date: string,
): string | undefined {
  // Anyone can send CloudFront's header to the API's own URL, so it is trusted only if the origin secret comes with it.
  const viewer =
    originSecret && headers[ORIGIN_SECRET_HEADER] === originSecret ? headers['cloudfront-viewer-address'] : undefined;
  const text = viewer?.replace(/:\d+$/, '').replace(/[[\]]/g, '') ?? sourceIp;
  if (text === undefined) return undefined;
  const address = ipaddr.isValid(text) ? ipaddr.process(text) : undefined;
  if (exemptsLoopback && address?.range() === 'loopback') return undefined;
  const network = address?.toByteArray().slice(0, 7).join() ?? text;
  return hash('sha256', `${originSecret ?? SALT} ${date} ${network}`).slice(0, 20);
}
