import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { Finding } from '../../shared/doctor.ts';
import { messageOf } from '../../shared/errors.ts';
import { count, megabytes } from '../../shared/text.ts';
import { withScratchFiles } from '../imaging/scratch-files.ts';
import type { Place } from '../project/place.ts';
import { expandHome } from '../system/homes.ts';
import type { Services } from '../turn/services.ts';

export async function diagnoseData(services: Services, dataDir: string): Promise<Finding> {
  const { store } = services;
  const about = { id: 'data', title: 'Data folder' };
  try {
    await withScratchFiles(services, (scratch) =>
      scratch.file('tmp', (file) => writeFile(file, 'test')),
    );
  } catch (error) {
    const detail = `${dataDir} cannot be written: ${messageOf(error)}`;
    const fix = 'Free some space, or point GLANCE_HOME at a folder that you can write.';
    return { ...about, status: 'fault', detail, fix };
  }
  if (store.setAside) {
    const detail = `The history was damaged, so a new one was started in ${dataDir}.`;
    return { ...about, status: 'note', detail, fix: `The old one is kept as ${store.setAside}.` };
  }
  const { entries, bytes } = store.usage();
  const detail = `${dataDir}: ${count(entries, 'entry', 'entries')}, ${megabytes(bytes)}`;
  return { ...about, status: 'ok', detail };
}

export function diagnoseSettings({ store }: Services, { project }: Place): Finding {
  const settings = store.settings.get();
  const about = { id: 'settings', title: 'Settings' };
  if (project.problem) {
    return { ...about, status: 'fault', detail: project.problem, fix: 'Correct that file.' };
  }
  if (settings.storage_state && !existsSync(expandHome(settings.storage_state))) {
    const detail = `The saved login ${settings.storage_state} is not there.`;
    const fix = 'Save it again, or run: glance config storage_state null';
    return { ...about, status: 'fault', detail, fix };
  }
  const { vision, attach, retention_days: days, retention_mb: mb } = settings;
  const limits = [days && count(days, 'day'), mb && `${mb} MB`].filter(Boolean).join(' and ');
  const detail = [
    `vision ${vision ? 'on' : 'off'}`,
    `attach ${attach ? 'on' : 'off'}`,
    limits ? `history kept up to ${limits}` : 'history kept for ever',
  ].join(', ');
  return { ...about, status: 'ok', detail };
}

export const REMOTE_TERMINAL: Finding = {
  id: 'terminal',
  title: 'Remote terminal',
  status: 'note',
  detail:
    "Hermes runs its commands on another machine, whose paths and loopback URLs are not this one's. " +
    'Glance therefore looks only at named targets, and measures only files known to be on this host.',
  fix: "Publish the app's port to this machine, and name it in the plugin's device setting.",
};
