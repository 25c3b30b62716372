/** What the stack and the brake tell each other. It imports nothing, so that a deploy loads no AWS client. */

export const API_ID_VARIABLE = 'API_ID';
/** Throttles, as JSON: what a release puts back. */
export const THROTTLES_VARIABLE = 'THROTTLES';

export interface Throttle {
  /** Requests a second. */
  readonly rate: number;
  readonly burst: number;
}

export interface Throttles {
  /** For a route with none of its own. */
  readonly fallback: Throttle;
  readonly byRoute: Readonly<Record<string, Throttle>>;
}

/** How much of a metric may be used in 24 hours, and the alarm that watches it. */
export interface Limit {
  readonly alarmName: string;
  readonly namespace: string;
  readonly metricName: string;
  readonly dimensions: Readonly<Record<string, string>>;
  readonly statistic: 'Sum' | 'SampleCount';
  readonly most: number;
}

export interface ReviewEvent {
  readonly limits: readonly Limit[];
  /** False where only the owner may switch the API on again. */
  readonly autoRelease: boolean;
}

/** What a function of the brake returns. The stack sends the owner its `mail`, if it has one. */
export interface Report {
  readonly done: string;
  readonly mail?: string;
}

interface RouteSetting {
  readonly ThrottlingRateLimit: number;
  readonly ThrottlingBurstLimit: number;
}

/** As both CloudFormation and the SDK spell it. */
export function routeSettingOf({ rate, burst }: Throttle): RouteSetting {
  return { ThrottlingRateLimit: rate, ThrottlingBurstLimit: burst };
}

export function routeSettingsOf(byRoute: Throttles['byRoute']): Record<string, RouteSetting> {
  return Object.fromEntries(Object.entries(byRoute).map(([key, throttle]) => [key, routeSettingOf(throttle)]));
}
