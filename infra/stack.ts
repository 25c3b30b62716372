import { join } from 'node:path';
import { Annotations, CfnOutput, Lazy, Stack, Validations } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { API_PREFIX } from '../shared/api/routes';
import { timeZoneWarning } from '../shared/engine/days';
import { addFaultAlarms } from './alarms';
import { Alerts } from './alerts';
import { Api } from './api';
import { Brake } from './brake';
import { Cdn } from './cdn';
import { PageBucket } from './page-bucket';
import { createOriginSecret, createServices, environmentOf } from './services';
import type { Settings } from './settings';
import { storeSettings } from './stored-settings';
import { createTable } from './table';
import { createTimer } from './timer';

/** The stack names no account or Region and looks nothing up, so it goes wherever the owner's profile points. */
export class GridgamesStack extends Stack {
  constructor(scope: Construct, settings: Settings, pageFolder = join(__dirname, '../dist/web')) {
    super(scope, settings.stackName, { description: 'gridgames: the page, the API and the leaderboards' });

    const warning = settings.timeZone && timeZoneWarning(settings.timeZone, new Date());
    if (warning) Annotations.of(this).addWarningV2('gridgames:timeZone', warning);

    const table = createTable(this, settings);
    const originSecret = createOriginSecret(this);
    // The site's address is known only further down. That makes no cycle in the template, because the address comes
    // from the distribution or the API, and only the API's routes depend on the functions.
    const environment = environmentOf(table, settings, originSecret, Lazy.string({ produce: (): string => siteUrl }));
    const services = createServices(this, table, settings, environment);
    const page = new PageBucket(this, 'Page', pageFolder);
    const api = new Api(this, 'Http', { settings, services, page: settings.cdn ? undefined : page.createFunction() });
    // A new page may call routes that the previous release does not have.
    page.publishAfter(api);
    const cdn = settings.cdn
      ? new Cdn(this, 'Cdn', { settings, bucket: page.bucket, apiHost: api.host, originSecret })
      : undefined;

    const alerts = new Alerts(this, 'Alerts', settings);
    addFaultAlarms(alerts, api, table, settings.stackName);
    const brake = new Brake(this, 'Brake', { settings, api, solver: services.solver, alerts });
    createTimer(this, { settings, table, environment, alerts });

    const cdnHost = cdn?.distribution.distributionDomainName;
    const siteUrl = `https://${settings.domainName ?? cdnHost ?? api.host}`;
    page.publish(siteUrl);
    new CfnOutput(this, 'Settings', { value: storeSettings(this, table, settings) });
    new CfnOutput(this, 'SiteUrl', { value: siteUrl });
    new CfnOutput(this, 'ApiUrl', { value: siteUrl + API_PREFIX });
    new CfnOutput(this, 'TableName', { value: table.tableName });
    new CfnOutput(this, 'ReleaseCommand', { value: brake.releaseCommand });
    if (settings.domainName && cdnHost) new CfnOutput(this, 'DomainTarget', { value: cdnHost });

    Validations.of(this).acknowledge({
      id: 'AwsSolutions-L1',
      reason: "The bundles are tested on Node 24, so that is pinned. The CDK chooses its own functions' runtimes.",
    });
  }
}
