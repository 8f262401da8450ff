// Values of the right type that still could not work. Only new ones are held to this: a browser
// that was uninstalled since is for doctor to report.
import { statSync } from 'node:fs';
import path from 'node:path';
import { GlanceError } from '../../shared/errors.ts';
import type { Settings } from '../../shared/settings.ts';
import { plain, quote } from '../../shared/text.ts';
import { attempt } from '../system/attempt.ts';
import { expandHome } from '../system/homes.ts';

/** Playwright finds the debugging port of a running browser by these names too. */
const CHANNEL = /^(chrome|msedge)(-(beta|dev|canary))?$/;

/** Throws for the first value that could not work, and says which form would. */
export function refuseUnworkable(changes: Partial<Settings>): void {
  const { browser, storage_state, cdp_url, allowed_hosts = [] } = changes;
  if (browser) requireFile('browser', browser, "the browser's program");
  if (storage_state) requireFile('storage_state', storage_state, 'a saved storage state');
  if (cdp_url) requireEndpoint(cdp_url);
  allowed_hosts.forEach(requireHost);
}

function requireFile(setting: string, value: string, what: string): void {
  const file = expandHome(value);
  const found = path.isAbsolute(file) ? attempt(() => statSync(file)) : undefined;
  if (found?.isFile()) return;
  let why = found ? 'is a folder' : 'does not exist';
  if (!path.isAbsolute(file)) why = 'is not a full path';
  if (found && path.extname(file) === '.app') {
    why += `; try ${path.join(file, 'Contents', 'MacOS', path.basename(file, '.app'))}`;
  }
  throw new GlanceError(
    `The setting ${setting} takes the path of ${what}, and ${quote(value, 300)} ${plain(why)}.`,
  );
}

function requireEndpoint(value: string): void {
  if (CHANNEL.test(value) || (/^(http|ws)s?:\/\//i.test(value) && URL.canParse(value))) return;
  const meant = URL.parse(`http://${value.trim().replace(/^:?(?=\d+$)/, 'localhost:')}`);
  const example = meant?.port ? meant.origin : 'http://localhost:9222';
  throw new GlanceError(
    `The setting cdp_url takes an address such as ${example}, not ${quote(value)}.`,
  );
}

/** It is compared with the host of a URL, so it has to be spelt as one. */
function requireHost(value: string): void {
  const host = URL.parse(value.includes('://') ? value : `http://${value}`)?.host;
  const meant = host && !host.includes('*') ? host : undefined;
  if (meant === value.toLowerCase()) return;
  throw new GlanceError(
    `The setting allowed_hosts takes whole host names, each with or without a port, such as ` +
      `${plain(meant ?? 'staging.example.com')}, not ${quote(value)}.`,
  );
}
