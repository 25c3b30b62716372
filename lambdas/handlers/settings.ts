/** The custom resource that ends each deploy. It stores the settings that the deploy's context gives. */
import type { CloudFormationCustomResourceEvent } from 'aws-lambda';
import { changeSettings } from '../features/owner/settings';
import type { SiteSettings } from '../settings';
import { contextFromEnvironment } from './environment';

export type SettingsChange = {
  /** A Partial<SiteSettings> as JSON, which keeps an empty list apart from a missing one. */
  readonly Given: string;
  /** When the deploy began, in ISO form. */
  readonly At: string;
};

type Event = CloudFormationCustomResourceEvent<SettingsChange>;

const context = contextFromEnvironment([]);

export async function handler(event: Event): Promise<void> {
  const outcome = await store(event).then(
    (Summary) => ({ Status: 'SUCCESS', Data: { Summary } }),
    (error: unknown) => ({ Status: 'FAILED', Reason: `Cannot store the site's settings: ${error}`.slice(0, 1000) }),
  );
  const { ResponseURL, StackId, RequestId, LogicalResourceId } = event;
  const reply = { ...outcome, StackId, RequestId, LogicalResourceId, PhysicalResourceId: 'settings' };
  // The body is bytes, because text would add a content type, which the URL's signature does not cover.
  const { status } = await fetch(ResponseURL, { method: 'PUT', body: Buffer.from(JSON.stringify(reply)) });
  if (status >= 300) throw new Error(`CloudFormation answered ${status}`);
}

async function store(event: Event): Promise<string> {
  // The settings outlive the stack, with the table.
  if (event.RequestType === 'Delete') return '';
  const { Given, At } = event.ResourceProperties;
  // A rollback sends the previous deploy's properties again, and a restore may have changed the settings since then.
  const isRollback = event.RequestType === 'Update' && At < event.OldResourceProperties.At;
  const given: Partial<SiteSettings> = isRollback ? {} : JSON.parse(Given);
  const { access, timeZone, chatHosts } = await changeSettings(context, given);
  return `access ${access}, time zone ${timeZone}, chat hosts ${chatHosts.join(',') || 'none'}`;
}
