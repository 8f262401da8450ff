import { GlanceError, messageOf } from '../../shared/errors.ts';
import type { Settings } from '../../shared/settings.ts';
import { quote } from '../../shared/text.ts';
import type { Log } from '../system/log.ts';
import { Android } from './android/index.ts';
import { Ios } from './ios/index.ts';
import { UDID } from './ios/simctl.ts';
import { DevLinks } from './phone/dev-links.ts';
import { Schemes } from './phone/schemes.ts';
import type { Listing, OpenOptions, Target } from './target.ts';
import { parseAddress } from './web/address.ts';
import { Web } from './web/index.ts';
import { findBrowser } from './web/launch.ts';
import type { OwnBrowser } from './web/own-browser.ts';

export { StepFailed } from './web/steps.ts';

export interface Targets {
  /** The screen that a UDID, an adb serial or a URL names; nothing if that device is not running. */
  open(id: string, options: OpenOptions, signal: AbortSignal): Promise<Target | undefined>;
  /** What only sites have. */
  web: Pick<Web, 'visitor' | 'warm' | 'buildsOf' | 'credentialsOf' | 'drawSvg'>;
  /** What only phones have. */
  links: DevLinks;
  schemes?: Schemes;
  /** The first booted iOS simulator, or else the first Android emulator. */
  discoverPhone(signal: AbortSignal): Promise<Target | undefined>;
  /** Every device, and the pages used of late. */
  list(signal: AbortSignal): Promise<Listing>;
  /** For when no session is at work. Closes the browser if it would be in the user's way. Never fails. */
  turnEnded(options?: { isByHand?: boolean }): Promise<void>;
  close(): Promise<void>;
}

interface Needs {
  settings: () => Settings;
  log: Log;
  /** Where a device's setting is noted while it is changed. Without it, none is changed. */
  dataDir?: string;
  browser?: OwnBrowser;
}

export function createTargets({ settings, log, dataDir, browser }: Needs): Targets {
  const [links, schemes] = [new DevLinks(log), dataDir ? new Schemes(dataDir, log) : undefined];
  const [ios, android, web] = [new Ios(log), new Android(log), new Web(settings, log, browser)];

  const failed =
    (fix: string) =>
    (error: unknown): Listing => ({
      targets: [],
      problems: [{ detail: messageOf(error), fix }],
    });

  return {
    web,
    links,
    schemes,

    async open(name, options, signal) {
      const id = name.trim();
      if (UDID.test(id)) return ios.open(id, signal);
      if (android.claims(id)) return android.open(id, signal);
      // `127.0.0.1:5556` is a device if adb lists it, and otherwise a server.
      if (!id.includes('/') && (await android.isAwake())) {
        const device = await android.open(id, signal);
        if (device) return device;
      }
      const url = parseAddress(id);
      if (url) return web.open(url, options);
      throw new GlanceError(
        `${quote(id.replace(/^\S*@/, ''))} is not a URL, a simulator's UDID or an adb serial; \`glance doctor\` lists the targets.`,
      );
    },

    async discoverPhone(signal) {
      // Both are asked at once, so that a broken Xcode does not hide an emulator.
      const answers = [ios.discover(signal), android.discover(signal)];
      for (const answer of answers)
        answer.catch((error) => log('Looking for a phone failed', error));
      for (const answer of answers) {
        const target = await answer.catch(() => undefined);
        if (target) return target;
      }
      // A tool that failed leaves it unknown whether anything runs, which is no "nothing".
      await Promise.all(answers);
      return undefined;
    },

    async list(signal) {
      const listings = await Promise.all([
        ios.list(signal).catch(failed('Open Xcode once, or restart the Simulator app.')),
        android.list(signal).catch(failed('Run `adb kill-server`, then try again.')),
        findBrowser(settings().browser).then(
          async (): Promise<Listing> => ({ targets: await web.list(), problems: [] }),
          failed('Install Chrome, Chromium or Edge, or correct the browser setting.'),
        ),
      ]);
      return {
        targets: listings.flatMap(({ targets }) => targets),
        problems: listings.flatMap(({ problems }) => problems),
      };
    },

    async turnEnded({ isByHand } = {}) {
      if (isByHand) links.closeLater();
      else links.close();
      await web.turnEnded().catch((error) => log('Closing the browser failed', error));
    },

    async close() {
      links.close();
      await Promise.all([web.close(), schemes?.settled()]);
    },
  };
}
