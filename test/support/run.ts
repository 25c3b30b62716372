import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BIN } from './serve';

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A new folder with these files in it, removed after the test file. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'gridgames-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Starts a program with its input left open. */
export function startProgram(file: string, args: string[], { env = {}, cwd = undefined } = {}) {
  const child = spawn(file, args, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  // A command that refuses its files ends without reading its input.
  child.stdin.on('error', () => {});
  return {
    child,
    ended: once(child, 'close').then(([status, signal]) => ({ status, signal, ...output })),
    async waitFor(ending: string) {
      while (!output.stdout.endsWith(ending)) await once(child.stdout, 'data');
    },
  };
}

/** Runs a program to its end without blocking, so that servers in this process can answer it. */
export async function runProgram(file: string, args: string[], { input = '', ...options } = {}) {
  const { child, ended } = startProgram(file, args, options);
  child.stdin.end(input);
  const { status, stdout, stderr } = await ended;
  return { status, stdout, stderr };
}

export const gridgames = (args: string[], options = {}) => runProgram(process.execPath, [BIN, ...args], options);

/** Starts the built command with its input left open. */
export function startCommand(args: string[], cwd = folderWith(), nodeArgs: string[] = []) {
  return startProgram(process.execPath, [...nodeArgs, BIN, ...args], { cwd });
}

/** Runs the built command to its end. */
export function runCommand(args: string[], input: string | Uint8Array = '', cwd?: string) {
  const { child, ended } = startCommand(args, cwd);
  child.stdin.end(input);
  return ended;
}
