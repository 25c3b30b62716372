import type { CloudWatchAlarmEvent } from 'aws-lambda';
import { requiredVariable } from '../aws';
import { API_ID_VARIABLE, type ReviewEvent, THROTTLES_VARIABLE } from '../brake/contract';
import { Meter } from '../brake/meter';
import { review } from '../brake/review';
import { Stage } from '../brake/stage';

const stage = new Stage(requiredVariable(API_ID_VARIABLE), JSON.parse(requiredVariable(THROTTLES_VARIABLE)));
const meter = new Meter();

/** A fault is thrown, so that Lambda tries again and the owner is told. */
export async function handler(event: CloudWatchAlarmEvent | ReviewEvent): Promise<string> {
  if ('allowances' in event) return logged(await review(stage, meter, event.allowances, new Date()));
  await stage.switchOff();
  return logged('The API is off');
}

export async function release(): Promise<string> {
  await stage.switchOn(new Date());
  return logged('The API is on');
}

function logged(outcome: string): string {
  console.log(outcome);
  return outcome;
}
