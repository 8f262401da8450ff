// What a web check costs real Hermes, beside looking at the same views with Playwright's MCP server.
import { setTimeout as sleep } from 'node:timers/promises';
import { startHermes } from '../../e2e/support/hermes/index.ts';
import { startAdminTemplate } from '../admin-template.ts';
import { median, pixelsOf, ROUNDS, type Row, time } from '../measure.ts';
import { startPeer } from '../playwright-mcp.ts';
import { cpuMsOf, familyCpuMs, familyOf, proportionalMb, sum, untilAtRest } from '../processes.ts';

const THINKING_MS = 4000;
const REST_MS = 10_000;
const HOME = '/production/orders.html';
const STYLES = 'src/scss/v4/_layout.scss';

export default async function web(): Promise<Row[]> {
  await using running = new AsyncDisposableStack();
  const site = running.adopt(await startAdminTemplate(), (server) => server.close());
  const target = new URL(HOME, site.url).href;
  const hermes = running.use(await startHermes({ cwd: site.dir, device: target }));
  const peer = running.use(await startPeer(site.url));
  const family = async () => familyOf((await hermes.runningApp()).pid);

  /** Neither side is timed while Glance works in the background. */
  async function rest() {
    const { pid } = await hermes.runningApp();
    await untilAtRest(() => familyCpuMs(pid));
  }

  let size = 18;
  /** An edit to a shared style sheet, and its check. Every page shows it. */
  async function check(thinkingMs: number, options = {}) {
    await rest();
    const [old_string, new_string] = [size, (size = size === 18 ? 22 : 18)].map(
      (px) => `.page-title {\n  font-size: ${px}px`,
    );
    await hermes.tool('patch', { path: STYLES, old_string, new_string });
    await sleep(thinkingMs);
    const { result, ms } = await hermes.tool('glance_check', options);
    const [{ text } = {}, image] = (result as { content? }).content ?? [];
    const { verdict, views } = JSON.parse(text ?? result);
    if (verdict !== 'PASS') throw new Error(`Expected a PASS, but got ${text ?? result}`);
    await rest();
    return { ms, views, text: text.length, pixels: pixelsOf(image.image_url.url.split(',')[1]) };
  }

  async function race(thinkingMs: number) {
    const rounds = [];
    for (let round = 0; round <= ROUNDS; round++) {
      const ours = await check(thinkingMs);
      peer.takeCost();
      const ms = await time(() => peer.look(ours.views));
      rounds.push({ ours, peer: { ms, ...peer.takeCost() } });
    }
    const of = (side, figure) => median(rounds.slice(1).map((round) => round[side][figure]));
    const row = (what, figure, goal, unit?) => ({
      what: `${what} (${rounds.at(-1).ours.views.length} views)`,
      beside: 'the peer',
      ours: of('ours', figure),
      peer: of('peer', figure),
      goal,
      unit,
    });
    return { row, snapshots: of('peer', 'snapshots') };
  }

  async function withViews(views?: object[]) {
    site.write('.glance.json', JSON.stringify({ views }));
    await hermes.turn('Hello', ['Hello.']);
    await hermes.tool('glance_baseline');
  }
  const memory = async () => sum((await family()).map(proportionalMb));

  await withViews([{}]);
  await check(THINKING_MS);
  const oneView = await memory();
  await withViews([{}, { viewport: '390x844' }]);
  const twoWidths = await race(THINKING_MS);
  await withViews();
  const [thinking, atOnce] = [await race(THINKING_MS), await race(0)];
  const allViews = await memory();

  const steps = [];
  for (let round = 0; round <= ROUNDS; round++) {
    const options = { route: HOME, viewport: `${1200 + round}x800`, steps: ['click Manual order'] };
    const { ms } = await check(THINKING_MS, options);
    steps.push([ms, await time(() => peer.clickAndLook(options, 'text=Manual order'))]);
  }
  const [ours, theirs] = [0, 1].map((side) => median(steps.slice(1).map((pair) => pair[side])));

  const before = sum((await family()).map(cpuMsOf));
  await sleep(REST_MS);
  const idle = sum((await family()).map(cpuMsOf)) - before;
  const text = thinking.row("Text in the model's context", 'text', undefined, 'characters');
  return [
    thinking.row('The default check, 4 s after the edit', 'ms', 0.2),
    twoWidths.row('One page at two widths, 4 s after the edit', 'ms', 0.4),
    atOnce.row('The default check, right after the edit', 'ms', 0.5),
    text,
    {
      ...text,
      beside: 'the peer with the page snapshots that it saves',
      peer: text.peer + thinking.snapshots,
    },
    thinking.row('Pixels of the image', 'pixels', 0.2, 'px'),
    { what: 'A check with steps, in a new view', beside: 'the peer', ours, peer: theirs, goal: 2 },
    {
      what: 'Memory of all processes after the default check',
      beside: 'after one view',
      ours: allViews,
      peer: oneView,
      unit: 'MB',
      goal: 2,
    },
    { what: 'CPU time of all processes at rest', beside: 'the clock', ours: idle, peer: REST_MS },
  ];
}
