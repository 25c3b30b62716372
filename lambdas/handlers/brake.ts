import { inflateSync } from 'node:zlib';
import type { CloudWatchAlarmEvent } from 'aws-lambda';
import { requiredVariable } from '../aws';
import { Brake } from '../brake/brake';
import { API_ID_VARIABLE, type Report, type ReviewEvent, THROTTLES_VARIABLE } from '../brake/contract';
import { Switch } from '../brake/switch';

const throttles = inflateSync(Buffer.from(requiredVariable(THROTTLES_VARIABLE), 'base64')).toString();
const brake = new Brake(new Switch(requiredVariable(API_ID_VARIABLE), JSON.parse(throttles)));

/**
 * A fault is thrown, so that Lambda tries again and the owner is told. Only an alarm trips the brake: during an update
 * the schedule may still send the previous release's event, which is then skipped.
 */
export async function handler(event: CloudWatchAlarmEvent | ReviewEvent): Promise<Report> {
  if ('alarmData' in event) return logged(await brake.trip(new Date()));
  return logged('limits' in event ? await brake.review(event, new Date()) : { done: 'The event is unknown' });
}

export async function release(): Promise<Report> {
  return logged(await brake.release(new Date()));
}

function logged(report: Report): Report {
  console.log(JSON.stringify(report));
  return report;
}
