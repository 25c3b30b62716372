import { CustomResource, Duration, Stack } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { Construct } from 'constructs';
import type { SettingsChange } from '../lambdas/handlers/settings';
import { SETTINGS_KEY, STATUS_KEY, TABLE_NAME_VARIABLE } from '../lambdas/store/keys';
import { BundledFunction } from './function';
import type { Settings } from './settings';

/**
 * Stores the settings that live with the data, as the last step of a deploy, so that a deploy which fails has not
 * changed them. Call it once the stack has all its other resources. It returns what is stored, in words.
 */
export function storeSettings(scope: Construct, table: ITable, { access, timeZone, chatHosts }: Settings): string {
  const writer = new BundledFunction(scope, 'SettingsWriter', {
    entry: 'settings',
    description: "gridgames settings: stores those that a deploy's context gives",
    environment: { [TABLE_NAME_VARIABLE]: table.tableName },
  });
  writer.allow(['dynamodb:GetItem', 'dynamodb:PutItem', 'dynamodb:UpdateItem'], table.tableArn, {
    'ForAllValues:StringEquals': { 'dynamodb:LeadingKeys': [SETTINGS_KEY.pk, STATUS_KEY.pk] },
  });

  const others = Stack.of(scope).node.children;
  // The time makes every deploy an update, since a restore may have changed what is stored.
  const change: SettingsChange = {
    Given: JSON.stringify({ access, timeZone, chatHosts }),
    At: new Date().toISOString(),
  };
  const stored = new CustomResource(scope, 'StoredSettings', {
    resourceType: 'Custom::StoredSettings',
    serviceToken: writer.lambda.functionArn,
    // Without this, CloudFormation waits an hour for a function that has died.
    serviceTimeout: Duration.minutes(5),
    properties: change,
  });
  stored.node.addDependency(...others);
  return stored.getAttString('Summary');
}
