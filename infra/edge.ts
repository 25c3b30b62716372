/**
 * The code of the CloudFront Function, which runs before and after each request for the page. A response headers policy
 * could add the headers, but the flat-rate Free plan allows only AWS's own, and they have no content security policy.
 */
import { pageLinkFor, SECURITY_HEADERS } from '../shared/site';

interface EdgeResponse {
  readonly statusCode: number;
  readonly headers: Record<string, { value: string }>;
}

interface EdgeRequest {
  readonly uri: string;
  rawQueryString(): string | undefined;
}

const HEADERS: Record<string, string> = Object.assign(
  { 'strict-transport-security': 'max-age=31536000' },
  SECURITY_HEADERS,
);

export function handler(event: { request: EdgeRequest; response?: EdgeResponse }): EdgeRequest | EdgeResponse {
  if (event.response) return secured(event.response);
  const location = pageLinkFor(event.request.uri, event.request.rawQueryString() ?? '');
  if (!location) return event.request;
  return secured({
    statusCode: 302,
    headers: { location: { value: location }, 'cache-control': { value: 'no-store' } },
  });
}

function secured(response: EdgeResponse): EdgeResponse {
  Object.keys(HEADERS).forEach((name) => {
    response.headers[name] = { value: HEADERS[name] ?? '' };
  });
  return response;
}
