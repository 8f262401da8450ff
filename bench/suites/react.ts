// What a turn costs in a React app of real weight, beside one load of that app.
// GLANCE_BENCH_ROWS picks among leaf, layout and idle.
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import type { DevServer } from '../../e2e/support/targets/dev-server.ts';
import { findBrowser } from '../../src/main/capture/web/launch.ts';
import { DESKTOP } from '../../src/shared/check.ts';
import { median, ROUNDS, type Row, time } from '../measure.ts';
import { familyCpuMs, untilAtRest } from '../processes.ts';
import { LAYOUT, LEAF, startReactApp } from '../react-app.ts';
import { type SocketAgent, startSocketAgent } from '../socket-agent.ts';

const THINKING_MS = 1000;
const LOADS = 3;

type Load = Awaited<ReturnType<typeof measureLoad>>;

const MEASURES: Record<string, (app: DevServer, load: Load) => Promise<Row[]>> = {
  leaf: (app, load) => measureEdits(app, load, LEAF, 'a component on one page', 1.5),
  layout: (app, load) => measureEdits(app, load, LAYOUT, 'the layout of eight pages', 4),
  idle: measureIdleTurns,
};

export default async function react(): Promise<Row[]> {
  const picked = process.env.GLANCE_BENCH_ROWS?.split(',') ?? Object.keys(MEASURES);
  if (!picked.every((name) => Object.hasOwn(MEASURES, name))) {
    throw new Error(`GLANCE_BENCH_ROWS takes some of ${Object.keys(MEASURES)}, not ${picked}.`);
  }
  await using running = new AsyncDisposableStack();
  const app = running.adopt(await startReactApp(), (server) => server.close());
  const rounds: Row[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const load = await measureLoad(app);
    const rows: Row[] = [];
    for (const name of picked) rows.push(...(await MEASURES[name](app, load)));
    rounds.push(rows);
  }
  return rounds[0].map((row, at) => {
    const all = rounds.map((rows) => rows[at]);
    return {
      ...row,
      ours: median(all.map(({ ours }) => ours)),
      peer: median(all.map(({ peer }) => peer)),
      fault: all.find(({ fault }) => fault)?.fault,
    };
  });
}

/** A new context, the page and a screenshot. Its CPU is the browser's, the driver's and Vite's. */
async function measureLoad(app: DevServer) {
  await using browser = await chromium.launch({ executablePath: await findBrowser(null) });
  const loads = [];
  // The first one waits for Vite to build the app.
  for (let load = 0; load <= LOADS; load++) {
    const cpuBefore = familyCpuMs(process.pid);
    const start = performance.now();
    await using context = await browser.newContext({ viewport: DESKTOP });
    let requests = 0;
    const page = await context.newPage();
    if (load === 0) page.on('request', () => requests++);
    await page.goto(app.url + LEAF.pages[0], { timeout: 120_000 });
    await page.waitForSelector('tbody tr');
    await page.screenshot();
    const ms = performance.now() - start;
    loads.push({ ms, cpuMs: familyCpuMs(process.pid) - cpuBefore, requests });
  }
  const of = (figure: 'ms' | 'cpuMs') => median(loads.slice(1).map((load) => load[figure]));
  return { ms: of('ms'), cpuMs: of('cpuMs'), name: `one load of ${loads[0].requests} requests` };
}

const nextEdition = (app: DevServer, file: string) =>
  app.read(file).replace(/(?<=edition )\d+/, (edition) => String(Number(edition) + 1));

/** A turn that changes a word in `file`, checks and finishes. */
async function editTurn(app: DevServer, agent: SocketAgent, { file, pages }: typeof LEAF) {
  const earlier = (await agent.checks()).length;
  await agent.beginTurn('Raise the edition.');
  const hookMs = await agent.write(file, nextEdition(app, file));
  await sleep(THINKING_MS);
  let [check, sentBack] = [];
  const checkMs = await time(async () => (check = await agent.check()));
  const finishMs = await time(async () => (sentBack = await agent.finish()));

  const checks = await agent.checks();
  const views = checks.slice(0, checks.length - earlier).flatMap(({ views = [] }) => views);
  const passed = views.filter(({ verdict, before_png }) => verdict === 'PASS' && before_png);
  const hashes = passed.map(({ url }) => new URL(url).hash.split('?')[0] || '#/');
  const missed = pages.filter((page) => !hashes.includes(page));
  const faults = [
    check.verdict !== 'PASS' && `the check said ${check.verdict}: ${check.reason}`,
    sentBack && `the agent was sent back: ${sentBack}`,
    missed.length > 0 && `the change was not seen on ${missed.join(', ')}`,
  ];
  const fault = faults.filter(Boolean).join('; ') || undefined;
  return { hookMs, checkMs, finishMs, views: views.length, fault };
}

/** The first edit meets a Glance that has never seen the project. */
async function measureEdits(
  app: DevServer,
  load: Load,
  part: typeof LEAF,
  name: string,
  goal: number,
): Promise<Row[]> {
  await using agent = await startSocketAgent(app);
  const beside = { beside: load.name, peer: load.ms };
  const rows: Row[] = [];
  for (const which of ['The first edit', 'A further edit']) {
    await untilAtRest(() => familyCpuMs(agent.pid));
    const { hookMs, checkMs, finishMs, views, fault } = await editTurn(app, agent, part);
    const what = `${which} of ${name}`;
    rows.push(
      { what: `${what}: check and finish`, ...beside, ours: checkMs + finishMs, goal, fault },
      { what: `${what}: the finish alone, after ${views} views`, ...beside, ours: finishMs },
      { what: `${what}: the hook before the write`, ...beside, ours: hookMs },
    );
  }
  return rows;
}

async function measureIdleTurns(app: DevServer, load: Load): Promise<Row[]> {
  await using agent = await startSocketAgent(app);
  const cpuMs = () => familyCpuMs(agent.pid) + familyCpuMs(app.pid());
  await editTurn(app, agent, LEAF);
  await untilAtRest(cpuMs);
  const turns = {
    'runs a command and edits nothing': () => agent.run('ls'),
    'edits only a README': () => agent.write('README.md', nextEdition(app, 'README.md')),
  };
  const rows: Row[] = [];
  for (const [name, work] of Object.entries(turns)) {
    const before = cpuMs();
    await agent.beginTurn('Tell me about this project.');
    await sleep(THINKING_MS);
    await work();
    await sleep(THINKING_MS);
    await agent.finish();
    await untilAtRest(cpuMs, 3000);
    const what = `CPU of Glance and Vite for a turn that ${name}`;
    rows.push({ what, beside: load.name, ours: cpuMs() - before, peer: load.cpuMs, goal: 0.5 });
  }
  return rows;
}
