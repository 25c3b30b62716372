/** What the stack and the brake tell each other. This file imports nothing, so that a deploy loads no AWS client. */

export const API_ID_VARIABLE = 'API_ID';
/** Holds `BrakeThrottles` as JSON, deflated and in base64, since a function's variables may have only 4 KB. */
export const THROTTLES_VARIABLE = 'THROTTLES';

export interface Throttle {
  /** Requests a second. */
  readonly rate: number;
  readonly burst: number;
}

export interface Throttles {
  /** The throttle of any route that has none of its own. */
  readonly fallback: Throttle;
  readonly byRoute: Readonly<Record<string, Throttle>>;
}

export interface BrakeThrottles {
  /** As deployed, so that a release can put them back. */
  readonly open: Throttles;
  /** The routes that stay open under the brake, and how far. `$default` stands for the fallback. */
  readonly trickle: Throttles['byRoute'];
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
  /** False if only the owner may switch the API on again. */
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

/** A throttle under the names that CloudFormation and the SDK both use. */
export function routeSettingOf({ rate, burst }: Throttle): RouteSetting {
  return { ThrottlingRateLimit: rate, ThrottlingBurstLimit: burst };
}

export function routeSettingsOf(byRoute: Throttles['byRoute']): Record<string, RouteSetting> {
  return Object.fromEntries(Object.entries(byRoute).map(([key, throttle]) => [key, routeSettingOf(throttle)]));
}
