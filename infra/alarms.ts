import { Duration } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { FilterPattern } from 'aws-cdk-lib/aws-logs';
import { TABLE } from '../lambdas/store/keys';
import { type Alerts, sumOf } from './alerts';
import type { Api } from './api';

const RECENT_SUM = { statistic: 'Sum', period: Duration.minutes(5) };

/**
 * Alarms on errors and throttles. Each metric that an alarm reads counts against the free ten, and the brake has four.
 * Clients retry, so a few throttles or 503s harm nobody and are not worth a mail.
 */
export function addFaultAlarms(alerts: Alerts, api: Api, table: ITable, stackName: string): void {
  // A handler turns its faults into replies, so Lambda's own count of errors would miss them. The API's 5xx has them all.
  alerts.addAlarm(
    'ServerErrors',
    api.httpApi.metricServerError(RECENT_SUM),
    20,
    "The API is answering with 5xx. The access log and the functions' logs have the cause under each request's id.",
  );

  // The API's own 4xx metric cannot tell a throttle from a refused move.
  const throttled = api.accessLog.addMetricFilter('Throttled', {
    filterPattern: FilterPattern.stringValue('$.status', '=', '429'),
    metricNamespace: `gridgames/${stackName}`,
    metricName: 'ThrottledRequests',
  });
  alerts.addAlarm(
    'ApiThrottles',
    throttled.metric(RECENT_SUM),
    100,
    'The API is answering with 429. Unless the brake is on, a caller has spent its callerAllowance, or moveRate, requestRate or solverRate is too low.',
  );

  alerts.addAlarm(
    'LambdaThrottles',
    LambdaFunction.metricAllThrottles(RECENT_SUM),
    20,
    "This account's Lambda functions are being throttled. Ask for more concurrent executions in Service Quotas.",
  );

  // The table's metrics leave out its index. The index's writes need no metric: they have the same maximum as the
  // table's, and each comes with a write to the table that is at least as large.
  const index = { TableName: table.tableName, GlobalSecondaryIndexName: TABLE.index.name };
  const tableThrottles = {
    reads: table.metric('ReadThrottleEvents', RECENT_SUM),
    writes: table.metric('WriteThrottleEvents', RECENT_SUM),
    indexReads: table.metric('ReadThrottleEvents', { ...RECENT_SUM, dimensionsMap: index }),
  };
  alerts.addAlarm(
    'TableThrottles',
    sumOf(tableThrottles, RECENT_SUM.period),
    20,
    'The table or its index is at its maximum. Raise tableReadRate or tableWriteRate.',
  );
}
