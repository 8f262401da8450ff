import { z } from 'zod';
import { ENTRY_FILES } from '../entry-files.ts';
import type { Activity } from './events.ts';
import { Id, method, Nothing, Path } from './method.ts';
import { userMethods } from './user.ts';

export const Profile = z.object({ name: z.string(), home: z.string() });
export type Profile = z.infer<typeof Profile>;

const FileOfEntry = z.object({ id: Id, file: z.enum(ENTRY_FILES), view: z.string().optional() });

/** What only the desktop can do. */
export const desktopMethods = {
  'profiles.list': method(
    Nothing,
    z.object({ profiles: z.array(Profile), current: Profile, data_dir: z.string() }),
  ),
  /** Shows another profile's history, or tries the current one again. The page then reloads. */
  'profiles.open': method(z.object({ home: Path }), Nothing),
  /** The work in progress, for a page that loads in the middle of it. */
  'activity.list': method(Nothing, z.object({ activities: z.array(z.custom<Activity>()) })),
  'file.copy': method(FileOfEntry, Nothing),
  'file.reveal': method(FileOfEntry, Nothing),
  /** Opens a file that a turn or an entry names. With no editor to do it, the file is shown in its folder. */
  'file.edit': method(
    z.object({ id: Id, path: Path, line: z.int().positive().default(1) }),
    z.object({ opened: z.boolean() }),
  ),
  /** Why the system refused the last notification, if it did. */
  'notifications.fault': method(Nothing, z.object({ fault: z.string().nullable() })),
  'files.choose': method(
    Nothing,
    z.object({ files: z.array(z.object({ path: z.string(), modified_at: z.number() })) }),
  ),
  'log.reveal': method(Nothing, Nothing),
  'text.copy': method(z.object({ text: z.string() }), Nothing),
  /** Asks where to save a report. The path is null if the user cancels. */
  'report.save': method(
    userMethods['history.report'].request.omit({ out: true, folder: true }),
    z.object({ path: z.string().nullable() }),
  ),
};

/** All that the window may call. It cannot choose where a file or the plugin is written. */
export const windowMethods = {
  ...without(userMethods, 'check.base', 'history.report', 'hermes.uninstall'),
  doctor: method(Nothing, userMethods.doctor.response),
  'hermes.install': method(Nothing, userMethods['hermes.install'].response),
  login: method(userMethods.login.request.pick({ cwd: true }), userMethods.login.response),
  ...desktopMethods,
};

function without<Table extends object, Key extends keyof Table>(table: Table, ...keys: Key[]) {
  const entries = Object.entries(table).filter(([name]) => !keys.includes(name as Key));
  return Object.fromEntries(entries) as Omit<Table, Key>;
}
