import { DISPLAY_VARIABLES } from '../../shared/contract/user.ts';

/** What leads to this process's screen. The app outlives a desktop session, so it keeps none. */
export const ownDisplay = (): Record<string, string> =>
  Object.fromEntries(
    DISPLAY_VARIABLES.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])),
  );
