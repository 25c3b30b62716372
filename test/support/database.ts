import { ensureTable } from '../../lambdas/store/bulk/upkeep';
import { Database } from '../../lambdas/store/database';
import { startEmbeddedServer } from '../../scripts/dynamodb-server';

/** A new table on dynalite in memory, or on the loopback server that TEST_DYNAMODB_ENDPOINT names. */
export async function startDatabase(tableName = `test-${process.pid}-${performance.now()}`) {
  const given = process.env.TEST_DYNAMODB_ENDPOINT;
  const server = given ? { endpoint: given, stop: async () => {} } : await startEmbeddedServer();
  const database = new Database({ tableName, endpoint: server.endpoint, timeoutMs: 20_000 });
  await ensureTable(database);
  return {
    database,
    tableName,
    endpoint: server.endpoint,
    async stop() {
      database.close();
      await server.stop();
    },
  };
}
