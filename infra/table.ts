import { RemovalPolicy } from 'aws-cdk-lib';
import {
  type Attribute,
  AttributeType,
  BillingMode,
  type ITable,
  ProjectionType,
  Table,
} from 'aws-cdk-lib/aws-dynamodb';
import type { Construct } from 'constructs';
import { TABLE } from '../lambdas/store/keys';
import { pinLogicalId } from './resource';
import type { Settings } from './settings';

const key = (name: string): Attribute => ({ name, type: AttributeType.STRING });

/** Returns the table that the functions use. With `existingTable` the stack keeps its own too, so the owner can go back. */
export function createTable(scope: Construct, { tableReadRate, tableWriteRate, existingTable }: Settings): ITable {
  const maximum = { maxReadRequestUnits: tableReadRate, maxWriteRequestUnits: tableWriteRate };
  const table = new Table(scope, 'Table', {
    partitionKey: key(TABLE.partitionKey),
    sortKey: key(TABLE.sortKey),
    timeToLiveAttribute: TABLE.timeToLive,
    billingMode: BillingMode.PAY_PER_REQUEST,
    ...maximum,
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    // Scores outlive the stack, but a first deploy that fails leaves nothing. Deletion protection would prevent that.
    removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
  });
  table.addGlobalSecondaryIndex({
    indexName: TABLE.index.name,
    partitionKey: key(TABLE.index.partitionKey),
    sortKey: key(TABLE.index.sortKey),
    projectionType: ProjectionType.INCLUDE,
    nonKeyAttributes: [...TABLE.index.projected],
    ...maximum,
  });
  pinLogicalId(table, 'Table');
  return existingTable ? Table.fromTableName(scope, 'ExistingTable', existingTable) : table;
}
