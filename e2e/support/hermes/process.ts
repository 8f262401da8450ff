// One Hermes process, run by driver.py.
import { EventEmitter, once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { inVenv } from '../../../scripts/setup/python.mjs';

interface ProcessOptions {
  cwd: string;
  env: Record<string, string>;
  /** Arguments of Hermes' `AIAgent`. */
  agent: object;
  onSubagentStopped: () => void;
}

export async function startProcess({ cwd, env, agent, onSubagentStopped }: ProcessOptions) {
  const driver = path.join(import.meta.dirname, 'driver.py');
  const child = execa(inVenv('python'), [driver, JSON.stringify(agent)], {
    cwd,
    env,
    extendEnv: false,
    reject: false,
    buffer: { stdout: false },
  });
  const events = new EventEmitter().on('subagent_stopped', onSubagentStopped);
  createInterface({ input: child.stdout }).on('line', (line) => {
    const { event, value } = JSON.parse(line);
    if (event === 'failure') events.emit('error', new Error(value));
    else events.emit(event, value);
  });
  const answer = () =>
    Promise.race([
      once(events, 'answer').then(([value]) => value),
      child.then(({ stderr }) => Promise.reject(new Error(`Hermes exited: ${stderr}`))),
    ]);

  await answer();
  return {
    send<Answer>(command: string, params: object): Promise<Answer> {
      child.stdin.write(`${JSON.stringify({ command, ...params })}\n`);
      return answer();
    },
    async stop() {
      child.stdin.end();
      const impatience = setTimeout(() => child.kill('SIGKILL'), 10_000);
      await child;
      clearTimeout(impatience);
    },
  };
}
