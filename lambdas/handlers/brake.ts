import { inflateSync } from 'node:zlib';
import type { CloudWatchAlarmEvent } from 'aws-lambda';
import { requiredVariable } from '../aws';
import { Brake } from '../brake/brake';
import { API_ID_VARIABLE, type Report, type ReviewEvent, THROTTLES_VARIABLE } from '../brake/contract';
import { Switch } from '../brake/switch';

const throttles = inflateSync(Buffer.from(requiredVariable(THROTTLES_VARIABLE), 'base64')).toString();
const brake = new Brake(new Switch(requiredVariable(API_ID_VARIABLE), JSON.parse(throttles)));

/** A fault is thrown, so that Lambda tries again and the owner is told. */
export async function handler(event: CloudWatchAlarmEvent | ReviewEvent): Promise<Report> {
  return logged(await ('alarmData' in event ? brake.trip(new Date()) : brake.review(event, new Date())));
}

export async function release(): Promise<Report> {
  return logged(await brake.release(new Date()));
}

function logged(report: Report): Report {
  console.log(JSON.stringify(report));
  return report;
}
