/** The API's switch. Off is a throttle of zero, since clients take its 429 as "try later" and so lose nothing. */
import { ApiGatewayV2Client, GetStageCommand, UpdateStageCommand } from '@aws-sdk/client-apigatewayv2';
import { clientLimits } from '../aws';
import { routeSettingOf, routeSettingsOf, type Throttle, type Throttles } from './contract';

const CLOSED: Throttle = { rate: 0, burst: 0 };

export interface StageState {
  readonly off: boolean;
  readonly releasedAt?: Date;
}

export class Stage {
  readonly #client = new ApiGatewayV2Client(clientLimits(4000));
  readonly #name: { ApiId: string; StageName: string };

  constructor(
    apiId: string,
    private readonly throttles: Throttles,
  ) {
    this.#name = { ApiId: apiId, StageName: '$default' };
  }

  async read(): Promise<StageState> {
    const stage = await this.#client.send(new GetStageCommand(this.#name));
    const settings = [stage.DefaultRouteSettings, ...Object.values(stage.RouteSettings ?? {})];
    const releasedAt = Date.parse(stage.StageVariables?.releasedAt ?? '');
    return {
      off: settings.every((setting) => setting?.ThrottlingRateLimit === 0),
      releasedAt: Number.isNaN(releasedAt) ? undefined : new Date(releasedAt),
    };
  }

  /** A route's own throttle overrides the default, so each one has to be closed. */
  switchOff(): Promise<void> {
    const byRoute = Object.fromEntries(Object.keys(this.throttles.byRoute).map((key) => [key, CLOSED]));
    return this.#update({ fallback: CLOSED, byRoute });
  }

  /** One write holds both, so no review sees the API on without the time of its release. */
  switchOn(now: Date): Promise<void> {
    return this.#update(this.throttles, { releasedAt: now.toISOString() });
  }

  async #update({ fallback, byRoute }: Throttles, StageVariables?: Record<string, string>): Promise<void> {
    const settings = { DefaultRouteSettings: routeSettingOf(fallback), RouteSettings: routeSettingsOf(byRoute) };
    await this.#client.send(new UpdateStageCommand({ ...this.#name, ...settings, StageVariables }));
  }
}
