import { Aws, Validations } from 'aws-cdk-lib';
import { AccessLogFormat } from 'aws-cdk-lib/aws-apigateway';
import { HttpApi, HttpMethod, HttpRoute, HttpRouteKey, HttpStage } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { LogGroup } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { type BrakeThrottles, routeSettingsOf } from '../lambdas/brake/contract';
import { FALLBACK_SERVICE } from '../shared/api/routes';
import { createLogGroup } from './logs';
import { pinLogicalId, resourceOf } from './resource';
import { gatewayRoutes, pageThrottle, TRICKLE } from './routes';
import type { Services } from './services';
import type { Settings } from './settings';

/** The access log holds no address, and nothing that a caller chose. */
const ACCESS_LOG_FIELDS = {
  requestId: '$context.requestId',
  route: '$context.routeKey',
  status: '$context.status',
  ms: '$context.responseLatency',
  error: '$context.integrationErrorMessage',
};

interface ApiProps {
  readonly settings: Settings;
  readonly services: Services;
  /** The function that serves every path outside /api, if the site has no CloudFront. */
  readonly page?: IFunction;
}

/** The HTTP API and its routes. It has no CORS settings, since those would replace the headers that the handlers send. */
export class Api extends Construct {
  readonly httpApi: HttpApi;
  readonly accessLog: LogGroup;
  readonly throttles: BrakeThrottles;
  readonly host: string;

  constructor(scope: Construct, id: string, { settings, services, page }: ApiProps) {
    super(scope, id);
    const httpApi = new HttpApi(this, 'Gateway', { apiName: settings.stackName, createDefaultStage: false });
    pinLogicalId(httpApi, 'Api');
    this.httpApi = httpApi;
    this.host = `${httpApi.apiId}.execute-api.${Aws.REGION}.${Aws.URL_SUFFIX}`;

    // A route is named by its key, since a second route with the same key cannot be created beside the first.
    const addRoute = (routeKey: HttpRouteKey, handler: IFunction): HttpRoute => {
      const integration = new HttpLambdaIntegration('Integration', handler);
      return new HttpRoute(this, routeKey.key, { httpApi, routeKey, integration });
    };
    const routes = gatewayRoutes(settings).map(({ method, path, service, throttle, trickle }) => {
      const key = HttpRouteKey.with(path, HttpMethod[method]);
      return { key: key.key, throttle, trickle, route: addRoute(key, services[service]) };
    });
    // The default route exists with and without CloudFront, so that switching between them removes no route.
    addRoute(HttpRouteKey.DEFAULT, page ?? services[FALLBACK_SERVICE]);

    const fallback = pageThrottle(settings);
    const byRoute = Object.fromEntries(routes.map(({ key, throttle }) => [key, throttle]));
    const trickles = routes.flatMap(({ key, trickle }) => (trickle ? [[key, trickle]] : []));
    // Without CloudFront the default route delivers the page, which a player needs too.
    const trickle = { ...Object.fromEntries(trickles), ...(page && { [HttpRouteKey.DEFAULT.key]: TRICKLE }) };
    this.throttles = { open: { fallback, byRoute }, trickle };
    this.accessLog = createLogGroup(this, 'AccessLog');
    // The group's own ARN ends in `:*`, which API Gateway drops and CloudFormation then reports as drift.
    const destinationArn = `arn:${Aws.PARTITION}:logs:${Aws.REGION}:${Aws.ACCOUNT_ID}:log-group:${this.accessLog.logGroupName}`;
    const stage = new HttpStage(this, 'Stage', {
      httpApi,
      autoDeploy: true,
      throttle: { rateLimit: fallback.rate, burstLimit: fallback.burst },
      accessLogSettings: {
        destination: { bind: () => ({ destinationArn }) },
        format: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG_FIELDS)),
      },
    });
    pinLogicalId(stage, 'Stage');
    // RouteSettings is raw JSON, so CloudFormation cannot tell that the routes have to exist first.
    resourceOf(stage).addPropertyOverride('RouteSettings', routeSettingsOf(byRoute));
    for (const { route } of routes) stage.node.addDependency(route);

    Validations.of(this).acknowledge({
      id: 'AwsSolutions-APIG4',
      reason: 'Anyone may play. The handler checks the token of each game.',
    });
  }
}
