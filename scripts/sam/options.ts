import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import * as v from 'valibot';
import { ENDPOINT_VARIABLE, TABLE_NAME_VARIABLE } from '../../lambdas/store/keys';

export const HELP = `Usage: npm run sam -- [start-api | invoke FUNCTION --event FILE] [flags] [flags for sam]

Synthesizes the stack, starts a DynamoDB server in memory and runs sam local on them. Default start-api.

  --env-vars FILE       Names the table and the server's port. Default infra/sam/env.json.
  --dynamodb-host HOST  Where that server listens. Default 127.0.0.1, which Docker Desktop reaches.
                        With Docker Engine on Linux give the bridge's address, usually 172.17.0.1.
  --own-dynamodb        Start no server: yours is listening there. The table is created if it is missing.`;

const FLAGS = {
  'env-vars': { type: 'string' },
  'dynamodb-host': { type: 'string' },
  'own-dynamodb': { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const;

const ENV_FILE = v.object({
  Parameters: v.object({ [TABLE_NAME_VARIABLE]: v.string(), [ENDPOINT_VARIABLE]: v.pipe(v.string(), v.url()) }),
});

export interface SamOptions {
  readonly help: boolean;
  readonly envFile: string;
  readonly tableName: string;
  readonly host: string;
  readonly port: number;
  readonly ownDynamodb: boolean;
  /** The arguments to pass on after `sam local`. */
  readonly forSam: readonly string[];
}

export function readOptions(args: string[]): SamOptions {
  const { values, tokens } = parseArgs({ args, options: FLAGS, strict: false, tokens: true });
  const ownIndexes = tokens.flatMap((token) => {
    if (token.kind !== 'option' || !Object.hasOwn(FLAGS, token.name)) return [];
    return token.inlineValue === false ? [token.index, token.index + 1] : [token.index];
  });
  const rest = args.filter((_, index) => !ownIndexes.includes(index));
  const text = (flag: keyof typeof FLAGS, otherwise: string): string => {
    const value = values[flag] ?? otherwise;
    // Node takes an empty host to mean every interface.
    if (typeof value !== 'string' || value === '') throw new Error(`--${flag} needs a value`);
    return value;
  };

  const envFile = text('env-vars', join(__dirname, '../../infra/sam/env.json'));
  const parsed = v.safeParse(ENV_FILE, JSON.parse(readFileSync(envFile, 'utf8')));
  if (!parsed.success)
    throw new Error(`${envFile} needs "Parameters" with ${TABLE_NAME_VARIABLE} and a URL in ${ENDPOINT_VARIABLE}`);
  const variables = parsed.output.Parameters;
  return {
    help: values.help === true,
    envFile,
    tableName: variables[TABLE_NAME_VARIABLE],
    host: text('dynamodb-host', '127.0.0.1'),
    port: Number(new URL(variables[ENDPOINT_VARIABLE]).port || 80),
    ownDynamodb: values['own-dynamodb'] === true,
    forSam: rest[0] === undefined || rest[0].startsWith('-') ? ['start-api', ...rest] : rest,
  };
}
