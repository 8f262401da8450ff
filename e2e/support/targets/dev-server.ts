import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageRoot } from '../../../src/main/system/layout.ts';
import { run } from '../../../src/main/system/run.ts';
import { refuses } from '../../../src/main/capture/loopback.ts';
import { freePort } from '../free-port.ts';

const LIFETIME_MS = 60 * 60_000;

export interface DevServer {
  url: string;
  /** The project's folder. */
  dir: string;
  pid(): number;
  /** What the server has printed. */
  output(): string;
  read(file: string): string;
  /** Writes a file of the project, and returns the time of the edit. */
  write(file: string, content: string): number;
  /** Replaces text in a file of the project, and returns the time of the edit. */
  replace(file: string, from: string, to: string): number;
  /** Undoes every edit, and returns the time of doing so, if there was any. */
  restore(): number | undefined;
  /** Kills the server and keeps the project. */
  stop(): Promise<void>;
  /** Starts it again at the same address. */
  start(): Promise<void>;
  close(): Promise<void>;
}

/** Writes a project into a temporary folder and runs a real dev server on it. */
export async function startDevServer(project: {
  files: Record<string, string>;
  /** Whose packages it uses, relative to the repository. */
  modules: string;
  /** The arguments for Node. */
  command: (port: string) => string[];
}): Promise<DevServer> {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'glance-app-')));
  const modules = fs.realpathSync(path.join(packageRoot, project.modules));
  fs.symlinkSync(modules, path.join(dir, 'node_modules'), 'junction');
  const port = await freePort();
  let output = '';
  let pid = 0;
  let stop = async () => {};

  const server: DevServer = {
    url: `http://127.0.0.1:${port}/`,
    dir,
    pid: () => pid,
    output: () => output,
    read: (file) => fs.readFileSync(path.join(dir, file), 'utf8'),
    write(file, content) {
      fs.mkdirSync(path.dirname(path.join(dir, file)), { recursive: true });
      const editedAt = Date.now();
      fs.writeFileSync(path.join(dir, file), content);
      return editedAt;
    },
    replace(file, from, to) {
      const content = server.read(file);
      if (!content.includes(from)) throw new Error(`${file} does not contain ${from}`);
      return server.write(
        file,
        content.replace(from, () => to),
      );
    },
    restore() {
      const edited = Object.entries(project.files).filter(
        ([file, text]) => server.read(file) !== text,
      );
      return edited.map(([file, text]) => server.write(file, text)).at(-1);
    },
    async start() {
      const child = run(process.execPath, project.command(String(port)), {
        cwd: dir,
        env: { NODE_ENV: 'development', NEXT_TELEMETRY_DISABLED: '1' },
        timeout: LIFETIME_MS,
      });
      pid = child.pid!;
      for (const stream of [child.stdout, child.stderr])
        stream?.on('data', (text) => (output += text));
      let running = true;
      const ended = child.catch(() => {}).then(() => (running = false));
      stop = async () => {
        if (running) child.kill();
        await ended;
      };
      while (await refuses('127.0.0.1', port)) {
        if (!running) throw new Error(`The dev server did not start:\n${output}`);
        await sleep(50);
      }
    },
    stop: () => stop(),
    async close() {
      await stop();
      fs.rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
  for (const [file, content] of Object.entries(project.files)) server.write(file, content);
  await server.start();
  return server;
}
