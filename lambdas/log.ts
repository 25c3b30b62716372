/** Writes a line of JSON for each event. A logging library would slow every move and every cold start. */
import { Console } from 'node:console';
import { types } from 'node:util';

export type Log = Record<'info' | 'warn' | 'error', (message: string, fields: Record<string, unknown>) => void>;

export function createLog(least: 'INFO' | 'WARN' = 'INFO'): Log {
  // Lambda puts a prefix before each line of the global console, after which the line is not JSON.
  const output = new Console(process.stdout, process.stderr);
  const line = (level: string, message: string, { error, ...fields }: Record<string, unknown>): string =>
    JSON.stringify({ level, message, timestamp: new Date().toISOString(), ...fields, error: describe(error) });
  return {
    info: (message, fields) => least === 'INFO' && output.log(line('INFO', message, fields)),
    warn: (message, fields) => output.error(line('WARN', message, fields)),
    error: (message, fields) => output.error(line('ERROR', message, fields)),
  };
}

/** An error's other properties are left out, because those of the SDK can hold a whole request. */
function describe(error: unknown): unknown {
  if (!types.isNativeError(error)) return error;
  const { name, message, stack, cause } = error;
  return { name, message, stack, cause: describe(cause) };
}
