// What Metro tells over HTTP. None of these requests makes it build anything.
import { realpathSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { attempt } from '../../system/attempt.ts';
import { namesIn, readSmall } from '../../system/files.ts';

const Manifest = z.object({ launchAsset: z.object({ url: z.string() }) });
const Page = z.object({
  deviceName: z.string().default(''),
  webSocketDebuggerUrl: z.string(),
  reactNative: z
    .object({ capabilities: z.object({ supportsMultipleDebuggers: z.boolean().optional() }) })
    .optional()
    .catch(undefined),
});

/** With these in its settings, a path in a URL may not be from the project's folder. */
const OTHER_ROOT = /serverRoot|\bexpo\b|\bwithNx/;

const get = (url: string, signal: AbortSignal, headers = {}) =>
  fetch(url, { signal, headers, redirect: 'error' });

const getJson = (url: string, signal: AbortSignal, headers = {}): Promise<unknown> =>
  get(url, signal, headers)
    .then((response) => response.json())
    .catch(() => undefined);

/** Whether the server at `origin` is the Metro of the project at `root`. */
export async function isMetroOf(origin: string, root: string, signal: AbortSignal) {
  const response = await get(`${origin}/status`, signal).catch(() => undefined);
  if ((await response?.text().catch(() => '')) !== 'packager-status:running') return false;
  const served = response!.headers.get('x-react-native-project-root') ?? '';
  return (
    attempt(
      () => served !== '' && realpathSync.native(decodeURI(served)) === realpathSync.native(root),
    ) ?? false
  );
}

/**
 * The addresses by which an app may have asked for its code. Each must name a file that is there:
 * Metro dies of being asked to watch one that is not.
 */
export async function bundlesOf(
  origin: string,
  root: string,
  platform: string,
  signal: AbortSignal,
) {
  const headers = { 'expo-platform': platform, accept: 'application/expo+json,application/json' };
  const manifest = Manifest.safeParse(await getJson(`${origin}/`, signal, headers)).data;
  if (manifest) return [manifest.launchAsset.url];
  const names = namesIn(root);
  const settings = names.filter((name) => name.startsWith('metro.config.'));
  const isPlain = !settings.some((name) => OTHER_ROOT.test(readSmall(path.join(root, name))));
  if (!isPlain || !names.some((name) => /^index\.[jt]sx?$/.test(name))) return [];
  const bundle = `${origin}/index.bundle?platform=${platform}&dev=true&minify=false`;
  return [`${bundle}&lazy=true`, bundle];
}

/** Where to debug the app on a device, but only if that would throw no other debugger out. */
export async function sharedDebuggerOf(origin: string, device: string, signal: AbortSignal) {
  const pages = z.array(Page).safeParse(await getJson(`${origin}/json/list`, signal)).data ?? [];
  // Android adds its version to the model.
  const isOnDevice = (name: string) => name.replaceAll('_', ' ').split(' - ')[0] === device;
  const own = pages.filter(
    ({ deviceName, reactNative }) =>
      isOnDevice(deviceName) && reactNative?.capabilities.supportsMultipleDebuggers,
  );
  // Two emulators of one model cannot be told apart.
  const url = own.length === 1 ? URL.parse(own[0]!.webSocketDebuggerUrl) : null;
  return url ? origin.replace(/^http/, 'ws') + url.pathname + url.search : undefined;
}
