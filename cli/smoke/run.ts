/** The smoke test: every check, in order. */
import { randomUUID } from 'node:crypto';
import { ApiError, Client, hasCode } from '../../shared/api/client';
import { API_PREFIX } from '../../shared/api/routes';
import { counted } from '../../shared/text/text';
import { CommandError, messageOf, shown } from '../command';
import { KEY_ADVICE } from '../key';
import { apiChecks } from './api';
import type { Check } from './check';
import { contestChecks } from './contest';
import { gameChecks } from './game';
import { pageChecks } from './page';

/**
 * Prints a line for each check, and throws if any failed. `key` is a player's, for a private site. The ids of the test's
 * two players follow from `nonces`, so a caller who has the table can find them after a test that was cut off.
 */
export async function smokeTest(url: string, key?: string, nonces = [randomUUID(), randomUUID()]): Promise<void> {
  const { passed, failed } = await runChecks(allChecks(url, key, nonces));
  if (failed > 0) throw new CommandError(`${failed} of ${counted(passed + failed, 'check')} failed at ${url}`);
  console.log(`All ${passed} checks passed at ${url}`);
}

/** The games come from what the deployment says it serves, so there are none if the API does not answer. */
function* allChecks(url: string, key: string | undefined, nonces: readonly string[]): Generator<Check> {
  const apiOnly = url.endsWith(API_PREFIX);
  const api = apiOnly ? url : url + API_PREFIX;
  if (!apiOnly) yield* pageChecks(url);
  const kinds: string[] = [];
  yield* apiChecks(api, kinds);
  const client = new Client(api, { key });
  for (const kind of kinds) yield* gameChecks(client, kind);
  if (kinds.length > 0) yield* contestChecks(client, key !== undefined, nonces);
}

async function runChecks(checks: Iterable<Check>): Promise<{ passed: number; failed: number }> {
  const result = { passed: 0, failed: 0 };
  for (const { name, run: check } of checks) {
    try {
      await check();
      result.passed++;
      console.log(`ok    ${name}`);
    } catch (error) {
      result.failed++;
      console.log(`FAIL  ${name}: ${shown(messageOf(error))}`);
      // Every later check would fail the same way, and slowly.
      if (error instanceof ApiError && error.status === 0) break;
      if (hasCode(error, 'invite-only')) {
        console.log(`      ${KEY_ADVICE}.`);
        break;
      }
      if (error instanceof ApiError && error.status === 429) {
        if (!error.problem)
          console.log('      A steady 429 means that the brake is on. docs/costs.md says how to release it.');
        break;
      }
    }
  }
  return result;
}
