import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** A screen of its own on Linux, so that a test neither needs a desktop nor disturbs one. */
export async function startDisplay(): Promise<{ env: Record<string, string> } & Disposable> {
  if (process.platform !== 'linux') return { env: {}, [Symbol.dispose]() {} };
  // With -displayfd it picks a free number and prints it once it is ready.
  const args = ['-displayfd', '1', '-screen', '0', '3200x2000x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const kill = () => void (server.pid && server.kill());
  process.once('exit', kill);
  const failed = once(server, 'exit').then(([code]) => {
    throw new Error(`Xvfb ended with code ${code}.`);
  });
  const [number] = await Promise.race([once(server.stdout, 'data'), failed]);
  return {
    env: { DISPLAY: `:${String(number).trim()}`, XDG_SESSION_TYPE: 'x11', WAYLAND_DISPLAY: '' },
    [Symbol.dispose]() {
      process.off('exit', kill);
      kill();
    },
  };
}
