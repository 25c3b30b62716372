/**
 * Switches the API off and on. Off is a throttle of zero, because clients take its 429 as "try later" and lose nothing.
 * The routes that the day's challenges need keep a trickle.
 *
 * AWS does not say whether changing a stage that has an access log needs rights to log delivery, which cover the whole
 * account. The brake has no such rights, so if the change is refused, it disables the API's endpoint instead.
 *
 * Each change records its time in the same call, in the stage's variables or the API's description, so that a review
 * never sees the change without its time.
 */
import {
  ApiGatewayV2Client,
  GetApiCommand,
  GetStageCommand,
  UpdateApiCommand,
  UpdateStageCommand,
} from '@aws-sdk/client-apigatewayv2';
import { clientLimits } from '../aws';
import { type BrakeThrottles, routeSettingOf, routeSettingsOf, type Throttle, type Throttles } from './contract';

const STAGE_NAME = '$default';
const CLOSED: Throttle = { rate: 0, burst: 0 };

type Timestamp = 'trippedAt' | 'releasedAt';

/** Times are in milliseconds since 1970, and 0 means never. */
export type SwitchState =
  | { readonly is: 'on'; readonly releasedAt: number }
  | { readonly is: 'tripped'; readonly trippedAt: number }
  | { readonly is: 'off by hand' };

interface GatewaySettings {
  /** Of the routes that the brake closes. */
  readonly rates: readonly (number | undefined)[];
  readonly disabled: boolean;
  readonly onStage: Readonly<Record<Timestamp, number>>;
  readonly onApi: Readonly<Record<Timestamp, number>>;
}

export class Switch {
  /** Only two attempts, so that there is time to disable the endpoint if changing the stage times out. */
  readonly #client = new ApiGatewayV2Client({ ...clientLimits(3000), maxAttempts: 2 });

  constructor(
    private readonly apiId: string,
    private readonly throttles: BrakeThrottles,
  ) {}

  async read(): Promise<SwitchState> {
    const { rates, disabled, onStage, onApi } = await this.#settings();
    if (!disabled && rates.some((rate) => rate !== 0))
      return { is: 'on', releasedAt: Math.max(onStage.releasedAt, onApi.releasedAt) };
    const { trippedAt, releasedAt } = disabled ? onApi : onStage;
    return trippedAt > releasedAt ? { is: 'tripped', trippedAt } : { is: 'off by hand' };
  }

  /** A route's own throttle overrides the default, so each one has to be closed. */
  closeThrottles(now: Date): Promise<void> {
    const { open, trickle } = this.throttles;
    const byRoute = Object.fromEntries(Object.keys(open.byRoute).map((key) => [key, trickle[key] ?? CLOSED]));
    return this.#setThrottles({ fallback: trickle.$default ?? CLOSED, byRoute }, 'trippedAt', now);
  }

  disableEndpoint(now: Date): Promise<void> {
    return this.#setEndpoint('trippedAt', now);
  }

  /** Undoes either way of switching off. A stage that refused to close is left alone, since it would refuse again. */
  async open(now: Date): Promise<void> {
    const { rates, disabled } = await this.#settings();
    if (!disabled || rates.includes(0)) await this.#setThrottles(this.throttles.open, 'releasedAt', now);
    if (disabled) await this.#setEndpoint('releasedAt', now);
  }

  async #settings(): Promise<GatewaySettings> {
    const [stage, api] = await Promise.all([
      this.#client.send(new GetStageCommand({ ApiId: this.apiId, StageName: STAGE_NAME })),
      this.#client.send(new GetApiCommand({ ApiId: this.apiId })),
    ]);
    const routes = Object.entries({ $default: stage.DefaultRouteSettings, ...stage.RouteSettings });
    return {
      rates: routes.flatMap(([key, route]) => (key in this.throttles.trickle ? [] : route?.ThrottlingRateLimit)),
      disabled: api.DisableExecuteApiEndpoint === true,
      onStage: readTimestamps(stage.StageVariables),
      onApi: readTimestamps(Object.fromEntries(new URLSearchParams(api.Description))),
    };
  }

  async #setThrottles({ fallback, byRoute }: Throttles, timestamp: Timestamp, now: Date): Promise<void> {
    await this.#client.send(
      new UpdateStageCommand({
        ApiId: this.apiId,
        StageName: STAGE_NAME,
        DefaultRouteSettings: routeSettingOf(fallback),
        RouteSettings: routeSettingsOf(byRoute),
        StageVariables: { [timestamp]: now.toISOString() },
      }),
    );
  }

  async #setEndpoint(timestamp: Timestamp, now: Date): Promise<void> {
    await this.#client.send(
      new UpdateApiCommand({
        ApiId: this.apiId,
        DisableExecuteApiEndpoint: timestamp === 'trippedAt',
        Description: `${timestamp}=${now.toISOString()}`,
      }),
    );
  }
}

function readTimestamps({ trippedAt = '', releasedAt = '' }: Record<string, string> = {}): Record<Timestamp, number> {
  return { trippedAt: Date.parse(trippedAt) || 0, releasedAt: Date.parse(releasedAt) || 0 };
}
