/** From an API Gateway event to what an operation needs of it. */
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { MAX_BODY_BYTES } from '../../shared/api/requests';
import type { RouteMatch } from '../../shared/api/routes';
import { accept, mapOutcome, refuse } from '../../shared/engine/outcome';
import { decodeText } from '../../shared/text/text';
import type { Result } from '../context';

/** The parts of a payload 2.0 event that the API reads. `serve` makes the same from its own requests. */
export interface HttpEvent
  extends Pick<APIGatewayProxyEventV2, 'rawPath' | 'rawQueryString' | 'headers' | 'body' | 'isBase64Encoded'> {
  readonly requestContext: { readonly requestId: string; readonly http: { readonly method: string } };
}

export interface ApiRequest {
  /** The path's `{id}`. */
  readonly id: string;
  /** Never empty on a route that needs one. */
  readonly token: string;
  readonly query: string;
  /** Empty where none was sent. */
  readonly body: object;
}

export function readRequest(event: HttpEvent, { route, id }: RouteMatch): Result<ApiRequest> {
  const bytes = Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8');
  if (bytes.length > MAX_BODY_BYTES) return refuse('too-large', `A body is at most ${MAX_BODY_BYTES / 1024} KB`);
  // API Gateway lowers the case of header names, and `sam local` does not.
  const authorization = event.headers?.authorization ?? event.headers?.Authorization ?? '';
  const token = /^bearer +(\S+)/i.exec(authorization)?.[1] ?? '';
  if (route.needsToken && !token) return refuse('missing-token', 'Send the header Authorization: Bearer <token>');
  const body = route.method === 'POST' ? parseBody(bytes) : accept({});
  return mapOutcome(body, (value) => ({ id, token, query: event.rawQueryString ?? '', body: value }));
}

/** JSON whatever the Content-Type says, and in any encoding that an editor saves, for `curl -d @file`. */
function parseBody(bytes: Uint8Array): Result<object> {
  let body: unknown;
  try {
    body = JSON.parse(decodeText(bytes).text.trim() || '{}');
  } catch {
    return refuse('invalid-request', 'body: it is not valid JSON');
  }
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return accept(body);
  return refuse('invalid-request', 'body: it must be a JSON object');
}
