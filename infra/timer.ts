import { Duration } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import type { Construct } from 'constructs';
import { TABLE } from '../lambdas/store/keys';
import type { Alerts } from './alerts';
import { BundledFunction } from './function';
import { pinLogicalId } from './resource';
import type { Environment } from './services';
import type { Settings } from './settings';

/** A plain rate, because a schedule in a time zone skips the hour that summer time removes. */
const INTERVAL = Duration.minutes(15);

/** Longer than the time limits of all the jobs in lambdas/timer/timer.ts, with room for the last step of each. */
const TIMEOUT = Duration.minutes(4);

interface TimerProps {
  readonly settings: Settings;
  readonly table: ITable;
  readonly environment: Environment;
  readonly alerts: Alerts;
}

/** Creates the function that does all timed work, its schedule and its alarm. */
export function createTimer(scope: Construct, { settings, table, environment, alerts }: TimerProps): void {
  const timer = new BundledFunction(scope, 'Timer', {
    entry: 'timer',
    description: 'gridgames timer: draws the challenges and does other timed work',
    environment,
    memorySize: settings.solverMemory,
    timeout: TIMEOUT,
  });
  const actions = ['GetItem', 'Query', 'BatchGetItem', 'Scan', 'PutItem', 'UpdateItem', 'DeleteItem'];
  timer.allow(
    actions.map((action) => `dynamodb:${action}`),
    table.tableArn,
  );
  timer.allow(['dynamodb:Query'], `${table.tableArn}/index/${TABLE.index.name}`);
  const { lambda } = timer;
  pinLogicalId(lambda, 'TimerFunction');

  // The next run does whatever this one missed, so a failed run is not repeated and a throttled one is soon dropped.
  lambda.configureAsyncInvoke({ retryAttempts: 0, maxEventAge: INTERVAL });
  const schedule = new Rule(timer, 'Schedule', {
    schedule: Schedule.rate(INTERVAL),
    targets: [new LambdaFunction(lambda, { retryAttempts: 2, maxEventAge: INTERVAL })],
  });
  // A new rule can fire while the deploy is still going on, so the function's grants have to exist before it.
  schedule.node.addDependency(timer.role);

  // The other alarms use up the ten free metrics, so this one is made only if somebody would get its mail.
  if (!settings.alertEmail) return;
  alerts.addAlarm(
    'TimerFailures',
    // Lambda drops the event of a run that failed, timed out or stayed throttled, so one metric counts all three.
    lambda.metric('AsyncEventsDropped', { statistic: 'Sum', period: Duration.hours(1) }),
    2,
    'The timer keeps failing, so the first visitor of a day may wait for its boards, and other timed work is late. Its log has the cause.',
  );
}
