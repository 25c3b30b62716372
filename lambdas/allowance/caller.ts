/** Who a request is from, as far as the allowance goes. */
import { createHmac } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import { type Limits, ORIGIN_SECRET_HEADER } from '../settings';

/**
 * A hash of the address, or of its /64 for IPv6, where one household has all of those. It changes with the date, so a
 * caller cannot be followed from day to day. Undefined for a caller who has no allowance to keep to.
 */
export function callerOf(
  sourceIp: string | undefined,
  headers: Readonly<Record<string, string | undefined>>,
  { originSecret, exemptsLoopback }: Limits,
  date: string,
): string | undefined {
  // Anyone can send CloudFront's header to the API's own URL, so it counts only beside the secret.
  const viewer =
    originSecret && headers[ORIGIN_SECRET_HEADER] === originSecret ? headers['cloudfront-viewer-address'] : undefined;
  const text = viewer?.replace(/:\d+$/, '').replace(/[[\]]/g, '') ?? sourceIp;
  if (text === undefined) return undefined;
  const address = ipaddr.isValid(text) ? ipaddr.process(text) : undefined;
  if (exemptsLoopback && address?.range() === 'loopback') return undefined;
  const network = address?.toByteArray().slice(0, 8).join() ?? text;
  return createHmac('sha256', originSecret ?? '')
    .update(`${date} ${network}`)
    .digest('hex')
    .slice(0, 20);
}
