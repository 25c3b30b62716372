/** dynalite on a port, with its data in memory, for SAM, the tests and the benchmarks. It checks no credentials. */
import dynalite from 'dynalite';
import { close, listen } from '../cli/server/listen';

export interface EmbeddedServer {
  readonly endpoint: string;
  stop(): Promise<void>;
}

export async function startEmbeddedServer(port?: number, host?: string): Promise<EmbeddedServer> {
  const server = dynalite({ createTableMs: 0 });
  server.on('request', (request) => {
    // dynalite throws when a client hangs up in mid-request, which would end the process.
    request.removeAllListeners('error');
    // dynalite allows every origin, so any page in the user's browser could write to it.
    if (request.headers.origin) request.destroy();
  });
  return { endpoint: await listen(server, port, host), stop: () => close(server) };
}
