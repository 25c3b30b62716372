import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const BIN = join(__dirname, '../../dist/gridgames.js');

/** Starts the built `gridgames serve` on a free port. Without `data` it gets a folder of its own, removed on stop. */
export async function startServe({
  data,
  args = [],
  bin = BIN,
  env = {},
}: {
  data?: string;
  args?: string[];
  bin?: string;
  env?: Record<string, string>;
} = {}) {
  const folder = data ?? mkdtempSync(join(tmpdir(), 'gridgames-'));
  const child = spawn(process.execPath, [bin, 'serve', '--port', '0', '--data', folder, ...args], {
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'close');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += chunk;
      const ready = /ready at (http:\S+)\n/.exec(output);
      if (ready?.[1]) resolve(ready[1].replace('//localhost:', '//127.0.0.1:'));
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`serve ended: ${output}`)));
  });
  return {
    url,
    data: folder,
    output: () => output,
    /** Gives the exit code. */
    async stop(signal: NodeJS.Signals = 'SIGINT'): Promise<number | null> {
      child.kill(signal);
      const [code] = await exited;
      if (!data) rmSync(folder, { recursive: true, force: true });
      return code;
    },
  };
}
