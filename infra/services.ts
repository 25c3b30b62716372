import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { ENDPOINT_VARIABLE, TABLE, TABLE_NAME_VARIABLE } from '../lambdas/table/keys';
import type { Service } from '../shared/api/routes';
import { BundledFunction } from './function';
import { pinLogicalId } from './resource';
import type { Settings } from './settings';

export type Services = Record<Service, IFunction>;

/** One function for each service of the API, granted the calls that its code makes. All three read the index. */
export function createServices(scope: Construct, table: ITable, { solverMemory }: Settings): Services {
  function create(id: string, entry: Service, actions: readonly string[], memorySize?: number): IFunction {
    const service = new BundledFunction(scope, id, {
      entry,
      description: `gridgames API: ${entry}`,
      // SAM overrides only the variables that the template declares.
      environment: { [TABLE_NAME_VARIABLE]: table.tableName, [ENDPOINT_VARIABLE]: '' },
      memorySize,
    });
    service.allow(
      actions.map((action) => `dynamodb:${action}`),
      table.tableArn,
    );
    service.allow(['dynamodb:Query'], `${table.tableArn}/index/${TABLE.index.name}`);
    // What `sam local invoke` takes.
    pinLogicalId(service.lambda, `${id}Function`);
    return service.lambda;
  }

  return {
    play: create('Play', 'play', ['GetItem', 'Query', 'PutItem', 'UpdateItem']),
    leaderboard: create('Leaderboard', 'leaderboard', ['GetItem', 'Query']),
    solver: create('Solver', 'solver', ['GetItem', 'Query', 'PutItem'], solverMemory),
  };
}
