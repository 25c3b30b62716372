import { deflateSync } from 'node:zlib';
import { Annotations, Aws, Duration, Validations } from 'aws-cdk-lib';
import { type Alarm, MathExpression, type Metric } from 'aws-cdk-lib/aws-cloudwatch';
import { LambdaAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { Match, Rule, RuleTargetInput, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { Policy, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { EventBridgeDestination } from 'aws-cdk-lib/aws-lambda-destinations';
import { Construct } from 'constructs';
import { API_ID_VARIABLE, type Limit, type ReviewEvent, THROTTLES_VARIABLE } from '../lambdas/brake/contract';
import { type Alerts, sumOf } from './alerts';
import type { Api } from './api';
import { BundledFunction } from './function';
import type { Settings } from './settings';

const DAY = Duration.days(1);
const REVIEW_INTERVAL = Duration.minutes(15);

interface BrakeProps {
  readonly settings: Settings;
  readonly api: Api;
  readonly solver: IFunction;
  readonly alerts: Alerts;
}

/** The brake's functions, alarms and schedule. lambdas/brake/brake.ts says how they work together. */
export class Brake extends Construct {
  readonly releaseCommand: string;
  readonly #api: Api;
  readonly #alerts: Alerts;
  readonly #trip: BundledFunction;
  readonly #autoRelease: boolean;

  constructor(scope: Construct, id: string, { settings, api, solver, alerts }: BrakeProps) {
    super(scope, id);
    this.#api = api;
    this.#alerts = alerts;
    this.#autoRelease = settings.autoRelease;
    this.#trip = this.#createFunction('Trip', 'handler', 'gridgames brake: switches the API off');
    // The release is a function of its own, so that the command needs no JSON, which every shell quotes differently.
    const release = this.#createFunction('Release', 'release', 'gridgames brake: switches the API on');
    this.releaseCommand = `aws lambda invoke --region ${Aws.REGION} --function-name ${release.lambda.functionName} /dev/stdout`;

    const { dailyRequests, callerAllowance } = settings;
    if (callerAllowance * 2 > dailyRequests) {
      Annotations.of(this).addWarningV2(
        'gridgames:largeAllowance',
        `callerAllowance (${callerAllowance}) is over half of dailyRequests (${dailyRequests}), so one or two callers can trip the brake.`,
      );
    }
    const solverSeconds = solverBackstop(settings);
    const guards = [
      this.#guard(
        'DailyRequests',
        api.httpApi.metricCount(),
        'SampleCount',
        dailyRequests,
        `${dailyRequests} requests`,
      ),
      this.#guard(
        'DailySolverTime',
        solver.metricDuration(),
        'Sum',
        solverSeconds * 1000,
        `${solverSeconds} seconds in its solver function`,
      ),
    ];
    this.#scheduleReview(guards);
    this.#mailReports();

    // Lambda does not count a throttled call as an error, and retries it in silence for up to six hours.
    const { lambda } = this.#trip;
    const faults = { errors: lambda.metricErrors(), throttles: lambda.metricThrottles() };
    alerts.addAlarm(
      'BrakeErrors',
      sumOf(faults, REVIEW_INTERVAL),
      0,
      'The brake failed or was throttled, and may not be guarding the bill. Its log has any failure. To switch the API off by hand: ' +
        `aws apigatewayv2 update-api --region ${Aws.REGION} --api-id ${api.httpApi.apiId} --disable-execute-api-endpoint`,
    );
  }

  #createFunction(id: string, exported: string, description: string): BundledFunction {
    const { httpApi, throttles } = this.#api;
    const created = new BundledFunction(this, id, {
      entry: 'brake',
      exported,
      description,
      environment: {
        [API_ID_VARIABLE]: httpApi.apiId,
        [THROTTLES_VARIABLE]: deflateSync(JSON.stringify(throttles)).toString('base64'),
      },
    });
    const api = `arn:${Aws.PARTITION}:apigateway:${Aws.REGION}::/apis/${httpApi.apiId}`;
    for (const resource of [api, `${api}/stages/*`]) created.allow(['apigateway:GET', 'apigateway:PATCH'], resource);
    Validations.of(created).acknowledge({
      id: 'AwsSolutions-IAM5',
      reason: 'The API has one stage, and the wildcard matches its name whether or not the $ is percent-encoded.',
    });
    return created;
  }

  #guard(id: string, metric: Metric, statistic: Limit['statistic'], most: number, words: string): Guard {
    // After a day with no data an alarm would go back to older days, and trip again on a flood that is long over.
    const used = new MathExpression({
      expression: 'FILL(used, 0)',
      usingMetrics: { used: metric.with({ statistic }) },
      period: DAY,
    });
    const wayBack = this.#autoRelease
      ? 'It comes on again within a day, once the use has fallen. To switch it on now'
      : 'To switch it on again';
    const description = `gridgames passed ${words} in 24 hours, so the brake is switching its API off, except for playing and handing in the daily challenges. ${wayBack}: ${this.releaseCommand}`;
    const alarm = this.#alerts.addAlarm(id, used, most, description);
    alarm.addAlarmAction(new LambdaAction(this.#trip.lambda));
    const { namespace, metricName, dimensions = {} } = metric;
    return { alarm, limit: { alarmName: alarm.alarmName, namespace, metricName, dimensions, statistic, most } };
  }

  /** The alarms name the function, so the function learns of them from its event and from a policy of its own. */
  #scheduleReview(guards: readonly Guard[]): void {
    const policy = new Policy(this, 'ReviewPolicy', {
      roles: [this.#trip.role],
      statements: [
        new PolicyStatement({ actions: ['cloudwatch:GetMetricStatistics'], resources: ['*'] }),
        new PolicyStatement({
          actions: ['cloudwatch:SetAlarmState'],
          resources: guards.map(({ alarm }) => alarm.alarmArn),
        }),
      ],
    });
    Validations.of(policy).acknowledge({
      id: 'AwsSolutions-IAM5[Resource::*]',
      reason: 'GetMetricStatistics cannot be granted on anything narrower.',
    });
    const event: ReviewEvent = { limits: guards.map(({ limit }) => limit), autoRelease: this.#autoRelease };
    const rule = new Rule(this, 'Review', {
      schedule: Schedule.rate(REVIEW_INTERVAL),
      targets: [new LambdaFunction(this.#trip.lambda, { event: RuleTargetInput.fromObject(event) })],
    });
    // A new rule fires at once, so the policy and the API have to exist first.
    rule.node.addDependency(policy, this.#api);
  }

  /** Lambda puts each report on the account's event bus, where a rule picks those that have a mail. */
  #mailReports(): void {
    const { lambda } = this.#trip;
    lambda.configureAsyncInvoke({ onSuccess: new EventBridgeDestination() });
    new Rule(this, 'Mail', {
      eventPattern: {
        source: ['lambda'],
        detailType: ['Lambda Function Invocation Result - Success'],
        resources: [`${lambda.functionArn}:$LATEST`],
        detail: { responsePayload: { mail: Match.exists() } },
      },
      targets: [this.#alerts.mailOf('$.detail.responsePayload.mail')],
    });
  }
}

/**
 * The seconds in the solver function that trip the brake. Searches already stop at dailySolverSeconds, and this limit is
 * for when that fails. So it allows twice as much, plus 100 ms for each of the day's requests, since the solver function
 * also serves the challenges.
 */
function solverBackstop({ dailySolverSeconds, dailyRequests }: Settings): number {
  return 2 * dailySolverSeconds + Math.ceil(dailyRequests / 10);
}

interface Guard {
  readonly alarm: Alarm;
  readonly limit: Limit;
}
