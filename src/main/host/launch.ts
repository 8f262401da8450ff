import { spawn } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { GlanceError } from '../../shared/errors.ts';
import { plain } from '../../shared/text.ts';
import { makePrivateFolder } from '../store/disk.ts';
import { inheritedEnvironment } from '../system/environment.ts';
import { entryPoint, plainNode } from '../system/layout.ts';
import { Link } from '../rpc/link.ts';
import { POLL_MS } from '../system/wait.ts';

/** Long enough for the folder's last owner to finish closing, on a loaded machine. */
const START_MS = 60_000;
/**
 * An app that finds the folder taken exits at once. The owner may have been closing, so try again.
 */
const RESPAWN_MS = 1000;

/** One try at starting the app. */
interface Start {
  failure?: string;
  /** When it exited because another process had the data folder. */
  gaveWayAt?: number;
  detach(): void;
}

/** Starts the windowless app, and connects to it or to whichever won the race to start. */
export async function launch(dataDir: string): Promise<Link> {
  makePrivateFolder(dataDir);
  const deadline = performance.now() + START_MS;
  let start = spawnApp(dataDir);
  try {
    while (performance.now() < deadline) {
      const link = await Link.open(dataDir);
      if (link) return link;
      if (start.failure) throw new GlanceError(start.failure);
      if (performance.now() - (start.gaveWayAt ?? Infinity) > RESPAWN_MS) {
        start = spawnApp(dataDir);
      }
      await sleep(POLL_MS);
    }
    throw new GlanceError(`Glance did not start on ${dataDir}; run "glance serve" to see why.`);
  } finally {
    start.detach();
  }
}

function spawnApp(dataDir: string): Start {
  const folder = path.resolve(dataDir);
  const child = spawn(plainNode(), ['--no-warnings', entryPoint('headless'), '--exit-when-idle'], {
    env: { ...inheritedEnvironment(), GLANCE_HOME: folder },
    // The caller's folder may be deleted while the app still runs.
    cwd: path.parse(folder).root,
    // A read-only or full disk leaves the app nowhere else to say so.
    stdio: ['ignore', 'ignore', 'pipe'],
    detached: true,
    windowsHide: true,
  });
  child.unref();
  const start: Start = { detach: () => child.stderr.destroy() };
  let said = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (said += text));
  child.on('error', (error) => (start.failure = `Glance could not start: ${error.message}.`));
  child.on('close', (code, signal) => {
    const cause = /^\w*Error.*/m.exec(said)?.[0] ?? signal ?? `exit code ${code}`;
    if (code === 0) start.gaveWayAt = performance.now();
    else if (code === 2 && said) start.failure = plain(said, 2000);
    else start.failure ??= `Glance crashed as it started (${plain(cause, 300)}).`;
  });
  return start;
}
