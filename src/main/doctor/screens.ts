import type { Finding } from '../../shared/doctor.ts';
import { messageOf } from '../../shared/errors.ts';
import { withoutCredentials } from '../../shared/text.ts';
import { findBrowser } from '../capture/web/launch.ts';
import { withScratchFiles } from '../imaging/scratch-files.ts';
import type { Place } from '../project/place.ts';
import { isEverydayBrowser } from '../system/browsers.ts';
import { within } from '../system/wait.ts';
import { chooseApp, namedTarget, whyNoTarget } from '../turn/choose-app.ts';
import type { Services } from '../turn/services.ts';

const LIMIT_MS = 20_000;

/** A slower capture leaves too little of the 3.6 s that an edit waits for its baseline. */
const SLOW_CAPTURE_MS = 3000;

export async function diagnoseBrowser({ store }: Services): Promise<Finding> {
  const about = { id: 'browser', title: 'Browser' };
  const { browser } = store.settings.get();
  try {
    const file = await findBrowser(browser);
    if (!isEverydayBrowser(file)) return { ...about, status: 'ok', detail: file };
    const detail = `${file}\nWhile Glance uses it during a turn, links that you click may not open.`;
    const unset = browser ? ', then: glance config browser null' : '';
    const fix = `Give Glance a browser of its own: npx playwright install --only-shell chromium${unset}`;
    return { ...about, status: 'note', detail, fix };
  } catch (error) {
    const fix = 'Web pages need Chrome, Chromium or Edge. To name one: glance config browser PATH';
    return { ...about, status: browser ? 'fault' : 'note', detail: messageOf(error), fix };
  }
}

export async function diagnoseTargets(services: Services, place: Place): Promise<Finding> {
  const about = { id: 'targets', title: 'Targets' };
  const signal = AbortSignal.timeout(LIMIT_MS);
  const { targets, problems } = await services.targets.list(signal);
  const named = namedTarget(services, place);
  // The test capture reports what goes wrong here.
  const found = !named && (await chooseApp(services, place, undefined, signal).catch(() => {}));
  const lines = [
    ...(found && found.info.platform === 'web' ? [`The project's server: ${found.target}`] : []),
    ...(named ? [`Named: ${withoutCredentials(named.target)}`] : []),
    ...targets.map(({ name, platform, device_id }) => `${name} (${platform}, ${device_id})`),
  ];
  const detail = [...lines, ...problems.map((problem) => problem.detail)].join('\n');
  if (problems.length > 0) {
    const fix = problems.map((problem) => problem.fix).join(' ');
    const harmless = lines.length > 0 || problems.every((problem) => problem.optional);
    return { ...about, status: harmless ? 'note' : 'fault', detail, fix };
  }
  if (lines.length > 0) return { ...about, status: 'ok', detail };
  return {
    ...about,
    status: 'note',
    detail: 'No simulator or emulator is running, and no target is named.',
    fix: 'Boot one, or pin a URL. A dev server that the agent starts is found without help.',
  };
}

export async function diagnoseCapture(services: Services, place: Place): Promise<Finding> {
  const about = { id: 'capture', title: 'Test capture' };
  const signal = AbortSignal.timeout(LIMIT_MS);
  try {
    const taken = await within({ signal }, testCapture(services, place, signal));
    if (!taken) {
      const named = namedTarget(services, place);
      const [status, fix] = [named ? 'fault' : 'note', whyNoTarget(place, named)] as const;
      return { ...about, status, detail: 'There was nothing to capture.', fix };
    }
    const { name, data_url, ms, isSlow } = taken;
    const found = { ...about, detail: `${name} in ${ms} ms`, shot: { data_url, ms } };
    if (!isSlow) return { ...found, status: 'ok' };
    const fix = 'That is too slow for a baseline. Restart the device, or ease the load on it.';
    return { ...found, status: 'fault', fix };
  } catch (error) {
    const fix = 'Put that right, or name another target.';
    return { ...about, status: 'fault', detail: messageOf(error), fix };
  }
}

async function testCapture(services: Services, place: Place, signal: AbortSignal) {
  const app = await chooseApp(services, place, undefined, signal);
  const { viewport } = place.project.config;
  const target = app && (await services.targets.open(app.target, { ...app, viewport }, signal));
  if (!target) return undefined;
  const asked = Date.now();
  await target.refresh({}, signal);
  return withScratchFiles(services, async (scratch) => {
    const { frame, signals, began, ended } = await scratch.capture(target, signal);
    if (signals.page?.unreachable) return undefined;
    const data_url = await services.imaging.call('previewFrame', { frame });
    // A page's time is in loading it. That may include the browser's start, so it is no fault.
    const ms = ended - (signals.page ? asked : began);
    return { name: target.info.name, data_url, ms, isSlow: ended - began > SLOW_CAPTURE_MS };
  });
}
