/** Which function each route of the HTTP API reaches, and how often it may be called by everyone together. */
import type { Throttle } from '../lambdas/brake/contract';
import {
  API_PREFIX,
  FALLBACK_SERVICE,
  ROUTE_NAMES,
  ROUTES,
  type Route,
  type RouteName,
  type Service,
} from '../shared/api/routes';
import type { Settings } from './settings';

export interface GatewayRoute {
  readonly method: Route['method'] | 'ANY';
  readonly path: string;
  readonly service: Service;
  readonly throttle: Throttle;
  /** What is left of the throttle while the brake is on, if anything. */
  readonly trickle?: Throttle;
}

/** The smallest account quota of any Region. API Gateway refuses a stage that asks for more than the quota. */
const LARGEST_BURST = 1250;

/** The burst has room for a class of 100 that plays both challenges at once. The rate bounds the bill of a flood. */
export const TRICKLE: Throttle = { rate: 1, burst: 600 };

function throttle(rate: number, burstSeconds: number): Throttle {
  return { rate, burst: Math.min(LARGEST_BURST, rate * burstSeconds) };
}

export function gatewayRoutes(settings: Settings): GatewayRoute[] {
  const named = ROUTE_NAMES.map((name) => {
    const { method, path, service, essential }: Route = ROUTES[name];
    return {
      method,
      path: API_PREFIX + path,
      service,
      throttle: throttleOf(name, settings),
      trickle: essential && TRICKLE,
    };
  });
  // Besides 404 and 405, the fallback routes answer preflights, and a page on another origin sends one for each new URL.
  const fallback = { method: 'ANY', service: FALLBACK_SERVICE, throttle: ordinaryThrottle(settings) } as const;
  return [...named, { ...fallback, path: '/api' }, { ...fallback, path: '/api/{proxy+}' }];
}

/** The throttle of the paths outside /api. Without CloudFront that is the page, of which each player loads many files. */
export function pageThrottle(settings: Settings): Throttle {
  return settings.cdn ? ordinaryThrottle(settings) : throttle(settings.requestRate * 5, 24);
}

/** A class starts together and finishes together, so by default a burst has room for 100 players. */
function ordinaryThrottle({ requestRate }: Settings): Throttle {
  return throttle(requestRate, 12);
}

/** The solver function's other routes are ordinary: they draw or review once, and after that they are reads. */
function throttleOf(name: RouteName, settings: Settings): Throttle {
  if (name === 'move') return throttle(settings.moveRate, 3);
  // /best searches once for each puzzle, and a whole class may then read the result together.
  if (name === 'getBest') return throttle(settings.solverRate, 60);
  // Every hint may search, so a burst must leave some of an account's ten executions for moves.
  if (name === 'hint') return throttle(settings.solverRate, 3);
  return ordinaryThrottle(settings);
}
