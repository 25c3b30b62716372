import { Aws, Fn } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import {
  ACCESS_VARIABLE,
  CALLER_ALLOWANCE_VARIABLE,
  CHAT_HOSTS_VARIABLE,
  DAILY_SOLVER_SECONDS_VARIABLE,
  DEFAULT_SETTINGS,
  ORIGIN_SECRET_VARIABLE,
  PUBLIC_URL_VARIABLE,
  TIME_ZONE_VARIABLE,
} from '../lambdas/settings';
import { ENDPOINT_VARIABLE, spendingKey, TABLE, TABLE_NAME_VARIABLE } from '../lambdas/store/keys';
import type { Service } from '../shared/api/routes';
import { BundledFunction } from './function';
import { createLogGroup } from './logs';
import { pinLogicalId } from './resource';
import type { Settings } from './settings';

export type Services = Record<Service, IFunction>;

/**
 * The secret with which CloudFront proves that a request came through it. Secrets Manager would cost money while idle,
 * so the secret joins two values that CloudFormation generates once and that no reply shows: the stack's id and, since
 * that id is partly a timestamp, the random name of an empty log group.
 */
export function createOriginSecret(scope: Construct): string {
  const stackId = Fn.select(2, Fn.split('/', Aws.STACK_ID));
  return `${stackId}-${createLogGroup(scope, 'RandomName').logGroupName}`;
}

export type Environment = Record<string, string>;

/**
 * The variables from which lambdas/handlers/environment.ts makes the context of the API's functions and of the timer.
 * The access, time zone and chat hosts apply only to a table that holds no settings, as it is until a deploy's last step.
 */
export function environmentOf(table: ITable, settings: Settings, originSecret: string, siteUrl: string): Environment {
  return {
    [TABLE_NAME_VARIABLE]: table.tableName,
    // SAM overrides only the variables that the template declares.
    [ENDPOINT_VARIABLE]: '',
    [TIME_ZONE_VARIABLE]: settings.timeZone ?? DEFAULT_SETTINGS.timeZone,
    [PUBLIC_URL_VARIABLE]: siteUrl,
    [CHAT_HOSTS_VARIABLE]: settings.chatHosts?.join(',') ?? '',
    [ACCESS_VARIABLE]: settings.access ?? DEFAULT_SETTINGS.access,
    [CALLER_ALLOWANCE_VARIABLE]: String(settings.callerAllowance),
    [DAILY_SOLVER_SECONDS_VARIABLE]: String(settings.dailySolverSeconds),
    [ORIGIN_SECRET_VARIABLE]: originSecret,
  };
}

const READS = ['GetItem', 'Query', 'BatchGetItem'];
const WRITES = ['PutItem', 'UpdateItem'];

/** Creates one function for each service of the API, and grants it only the database calls that its code makes. */
export function createServices(
  scope: Construct,
  table: ITable,
  settings: Settings,
  environment: Environment,
): Services {
  function create(id: string, entry: Service, actions: readonly string[], memorySize?: number): BundledFunction {
    const service = new BundledFunction(scope, id, {
      entry,
      description: `gridgames API: ${entry}`,
      environment,
      memorySize,
    });
    service.allow(
      actions.map((action) => `dynamodb:${action}`),
      table.tableArn,
    );
    // `sam local invoke` takes this id as the function's name.
    pinLogicalId(service.lambda, `${id}Function`);
    return service;
  }

  const play = create('Play', 'play', [...READS, ...WRITES]);
  const clubs = create('Clubs', 'clubs', [...READS, ...WRITES, 'DeleteItem']);
  const solver = create('Solver', 'solver', [...READS, ...WRITES], settings.solverMemory);
  const owner = create('Owner', 'owner', [...READS, 'Scan', ...WRITES, 'DeleteItem']);
  const passkeys = create('Passkeys', 'passkeys', ['GetItem', ...WRITES]);
  const leaderboard = create('Leaderboard', 'leaderboard', READS);
  for (const service of [play, solver, leaderboard])
    service.allow(['dynamodb:Query'], `${table.tableArn}/index/${TABLE.index.name}`);
  // The leaderboard function's routes only read. Its one write is to count what each caller has spent.
  leaderboard.allow(['dynamodb:UpdateItem'], table.tableArn, {
    'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': [spendingKey('*', '').pk] },
  });
  return {
    play: play.lambda,
    clubs: clubs.lambda,
    owner: owner.lambda,
    leaderboard: leaderboard.lambda,
    solver: solver.lambda,
    passkeys: passkeys.lambda,
  };
}
