// What the hooks add to a tool call that touches no UI or media. Two real Hermes processes, one
// with the plugin and the real app, take turns in a git project whose dev server Glance knows.
import { execa } from 'execa';
import { type Hermes, startHermes } from '../../e2e/support/hermes/index.ts';
import { startViteApp } from '../../e2e/support/targets/vite-app.ts';
import { median, type Row } from '../measure.ts';

const COMPONENTS = 500;
const WARMUPS = 30;
const ROUNDS = 300;

export default async function hooks(): Promise<Row[]> {
  const components = Array.from({ length: COMPONENTS }, (_, n) => [
    `src/feature-${n % 50}/Part${n}.tsx`,
    `export const Part${n} = () => <p>${n}</p>;\n`,
  ]);
  await using running = new AsyncDisposableStack();
  const files = { ...Object.fromEntries(components), '.gitignore': 'node_modules\n.vite\n' };
  const app = running.adopt(await startViteApp(files), (server) => server.close());
  const git = execa({ cwd: app.dir });
  await git`git init -q`;
  await git`git add .`;
  await git`git -c user.name=Bench -c user.email=bench@localhost commit -qm Start`;

  const plugged = running.use(await startHermes({ cwd: app.dir, device: app.url }));
  const bare = running.use(await startHermes({ cwd: app.dir, plugin: false }));
  for (const hermes of [plugged, bare]) await hermes.turn('Hello', ['Hello.']);

  const times = new Map<Hermes, number[]>([
    [plugged, []],
    [bare, []],
  ]);
  for (let round = -WARMUPS; round < ROUNDS; round++) {
    for (const [hermes, taken] of times) {
      const { ms } = await hermes.tool('terminal', { command: 'true' });
      if (round >= 0) taken.push(ms);
    }
  }
  const [ours, peer] = [...times.values()].map(median);
  const what = `Hermes running \`terminal\` \`true\` with the plugin, among ${COMPONENTS} UI files`;
  return [{ what, beside: 'the same without it', ours, peer, goal: 1.05 }];
}
