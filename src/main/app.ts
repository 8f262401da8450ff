// Wiring only. Both hosts build the app with this function, so it must not import electron.
import { type Handlers, PROTOCOL, type Status } from '../shared/contract/index.ts';
import { toolFilter } from './agents/hermes/events.ts';
import { hermesHandlers } from './agents/hermes/handlers.ts';
import { installPlugin, uninstallPlugin } from './agents/hermes/install/index.ts';
import { hookedHandlers } from './agents/hooked/handlers.ts';
import { agentHomes } from './agents/hooked/install/agent-paths.ts';
import { installAgent } from './agents/hooked/install/install.ts';
import { LastAfters } from './before/last-afters.ts';
import { Recordings } from './before/recording/recordings.ts';
import { createTargets } from './capture/index.ts';
import type { OwnBrowser } from './capture/web/own-browser.ts';
import { WAITS, type Waits } from './check/waits.ts';
import { playDemo } from './demo/play.ts';
import { listAgents } from './doctor/agents.ts';
import { runDoctor } from './doctor/doctor.ts';
import { Events } from './events.ts';
import { historyHandlers } from './history/handlers.ts';
import { Imaging } from './imaging/client.ts';
import { loginHandlers } from './login/handlers.ts';
import { createMedia } from './media/index.ts';
import { Logins } from './project/logins.ts';
import { FolderServers } from './project/servers/folder-servers.ts';
import { pullRequestHandlers } from './pull-request/check.ts';
import { reportHandlers } from './report/index.ts';
import { openStore } from './store/index.ts';
import { build } from './system/build.ts';
import { hermesHome } from './system/homes.ts';
import { version } from './system/layout.ts';
import { type Log, openLog } from './system/log.ts';
import { createCore } from './turn/agent/handle.ts';
import { byHandHandlers } from './turn/by-hand.ts';
import { ConcurrentEdits } from './turn/concurrent-edits.ts';
import { restBrowser, Sessions } from './turn/sessions.ts';

/** All that a host serves: a handler for each method of the contract, and what happens meanwhile. */
export interface App {
  handlers: Handlers;
  events: Events;
  log: Log;
  close(): Promise<void>;
}

const LIST_TARGETS_MS = 15_000;

interface Options {
  dataDir: string;
  host: Status['host'];
  now?: () => number;
  waits?: Waits;
  imaging?: Imaging;
  browser?: OwnBrowser;
}

export function createApp(options: Options): App {
  const { dataDir, host, now = Date.now, waits = WAITS, imaging = new Imaging() } = options;
  const logbook = openLog(dataDir);
  const { log } = logbook;
  const events = new Events();
  const store = openStore(dataDir, events, log);
  const settings = () => store.settings.get();
  const targets = createTargets({ settings, log, dataDir, browser: options.browser });
  const credentialsOf = (url: URL) => targets.web.credentialsOf(url);
  const logins = new Logins(dataDir, settings);
  const recordings = new Recordings({ dataDir, logins, log, credentialsOf });
  const concurrentEdits = new ConcurrentEdits();
  const lastAfters = new LastAfters(targets);
  const services = {
    store,
    imaging,
    targets,
    logins,
    recordings,
    lastAfters,
    folderServers: new FolderServers(),
    events,
    log,
    dataDir,
    concurrentEdits,
    now,
    waits,
  };
  const media = createMedia(services);
  const sessions = new Sessions(services);
  const core = createCore({ services, sessions, media });
  const status = { pid: process.pid, host, version, build, protocol: PROTOCOL, data_dir: dataDir };

  const rest = () => void restBrowser(services, sessions, { isByHand: true });

  const closed = new AbortController();
  const progress = (line: string) => events.emit({ type: 'install.progress', line });
  const handlers: Handlers = {
    ...hermesHandlers(core),
    ...hookedHandlers(core, dataDir),
    ...byHandHandlers(services, sessions),
    ...pullRequestHandlers(services, sessions),
    ...loginHandlers(services, sessions, closed.signal),
    ...historyHandlers(services),
    ...reportHandlers(services),
    status: () => ({ ...status, filter: toolFilter }),
    measure: ({ path }) => media.measure(path),
    demo: () => playDemo(core),
    doctor: async (request) => ({
      findings: await runDoctor(services, { ...request, dataDir }).finally(rest),
      log: logbook.file,
    }),
    targets: () => targets.list(AbortSignal.timeout(LIST_TARGETS_MS)),
    'agents.list': async () => ({ agents: await listAgents(agentHomes()) }),
    'agents.install': async ({ agent }) => ({
      steps: await installAgent(agent, agentHomes(), dataDir),
    }),
    'hermes.install': async ({ hermes_home = hermesHome() }) => ({
      steps: await installPlugin(hermes_home, progress),
    }),
    'hermes.uninstall': async ({ hermes_home = hermesHome() }) => ({
      steps: await uninstallPlugin(hermes_home, progress),
    }),
  };

  async function close(): Promise<void> {
    closed.abort();
    await sessions.close();
    media.close();
    services.folderServers.close();
    recordings.close();
    await targets.close();
    imaging.close();
    store.close();
    await logbook.close();
  }

  return { handlers, events, log, close };
}
