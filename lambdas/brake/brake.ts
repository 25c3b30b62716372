/**
 * The brake switches the API off, except for its essential routes, when a day's use passes a limit.
 *
 * An alarm trips it, but the alarm then stays in ALARM for as long as the last 24 hours are over the limit, and does not
 * act again. A release or a deploy in that time would leave the API on and unguarded. So a schedule also reviews the
 * use: it sounds the alarm again if the use is over the limit, and releases the brake once the use has fallen.
 */
import { CloudWatchClient, GetMetricStatisticsCommand, SetAlarmStateCommand } from '@aws-sdk/client-cloudwatch';
import { DAY_MS } from '../../shared/engine/days';
import { clientLimits } from '../aws';
import type { Limit, Report, ReviewEvent } from './contract';
import type { Switch } from './switch';

const MINUTE_MS = 60 * 1000;

/** The share of each limit to which the use must fall. A release right at the limit would be undone by a few requests. */
const RELEASE_SHARE = 0.8;

export class Brake {
  readonly #cloudWatch = new CloudWatchClient(clientLimits());

  constructor(private readonly api: Switch) {}

  /** The alarm has already mailed the owner, so the report has a mail only if closing the throttles failed. */
  async trip(now: Date): Promise<Report> {
    try {
      await this.api.closeThrottles(now);
      return { done: 'The API is off' };
    } catch (error) {
      await this.api.disableEndpoint(now);
      const mail = `The gridgames brake could not close the throttles, so it has disabled the API's endpoint, which stops the daily challenges too. A release undoes that too. The cause: ${error}`;
      return { done: 'The API is off', mail };
    }
  }

  async release(now: Date): Promise<Report> {
    await this.api.open(now);
    return { done: 'The API is on' };
  }

  async review({ limits, autoRelease }: ReviewEvent, now: Date): Promise<Report> {
    const state = await this.api.read();
    const dayAgo = now.getTime() - DAY_MS;
    if (state.is === 'on') return this.#soundIfOver(limits, Math.max(dayAgo, state.releasedAt), now.getTime());
    if (state.is === 'off by hand' || !autoRelease) return { done: 'The API stays off until the owner releases it' };

    // Use is counted only up to the trip. The metric may include refused requests, so a bot that never stops would
    // otherwise keep the API off.
    for (const limit of limits) {
      const used = await this.#used(limit, dayAgo, state.trippedAt);
      if (used > limit.most * RELEASE_SHARE) return { done: `The API stays off: ${limit.metricName} is ${used}` };
    }
    const mail = "The day's use of gridgames has fallen, so the brake has switched its API on again.";
    return { ...(await this.release(now)), mail };
  }

  async #soundIfOver(limits: readonly Limit[], from: number, to: number): Promise<Report> {
    for (const limit of limits) {
      const used = await this.#used(limit, from, to);
      if (used <= limit.most) continue;
      const reason = `${limit.metricName} is ${used} since ${new Date(from).toISOString()}, over ${limit.most}`;
      // An alarm acts only when its state changes, so it is set to OK first.
      for (const StateValue of ['OK', 'ALARM'] as const) {
        await this.#cloudWatch.send(
          new SetAlarmStateCommand({ AlarmName: limit.alarmName, StateValue, StateReason: reason }),
        );
      }
      return { done: reason };
    }
    return { done: 'Use is within the limits' };
  }

  async #used({ namespace, metricName, dimensions, statistic }: Limit, from: number, to: number): Promise<number> {
    // CloudWatch refuses a span that ends in the minute where it starts.
    if (to - from < MINUTE_MS) return 0;
    const { Datapoints = [] } = await this.#cloudWatch.send(
      new GetMetricStatisticsCommand({
        Namespace: namespace,
        MetricName: metricName,
        Dimensions: Object.entries(dimensions).map(([Name, Value]) => ({ Name, Value })),
        Statistics: [statistic],
        StartTime: new Date(from),
        EndTime: new Date(to),
        // A day of five-minute periods is well within the 1,440 points that one call may return.
        Period: 300,
      }),
    );
    return Math.round(Datapoints.reduce((sum, point) => sum + (point[statistic] ?? 0), 0));
  }
}
