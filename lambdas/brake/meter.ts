import { CloudWatchClient, GetMetricStatisticsCommand, SetAlarmStateCommand } from '@aws-sdk/client-cloudwatch';
import { clientLimits } from '../aws';
import type { Allowance } from './contract';

/** What CloudWatch knows of an allowance. */
export class Meter {
  readonly #client = new CloudWatchClient(clientLimits());

  async used({ namespace, metricName, dimensions, statistic }: Allowance, from: Date, to: Date): Promise<number> {
    const { Datapoints = [] } = await this.#client.send(
      new GetMetricStatisticsCommand({
        Namespace: namespace,
        MetricName: metricName,
        Dimensions: Object.entries(dimensions).map(([Name, Value]) => ({ Name, Value })),
        Statistics: [statistic],
        StartTime: from,
        EndTime: to,
        // A day of these is well within the 1,440 points that one call may give.
        Period: 300,
      }),
    );
    return Datapoints.reduce((sum, point) => sum + (point[statistic] ?? 0), 0);
  }

  /** By way of OK, since an alarm acts only when its state changes. */
  async soundAlarm({ alarmName }: Allowance, reason: string): Promise<void> {
    for (const StateValue of ['OK', 'ALARM'] as const) {
      await this.#client.send(new SetAlarmStateCommand({ AlarmName: alarmName, StateValue, StateReason: reason }));
    }
  }
}
