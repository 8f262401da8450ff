// Which listeners may be sent a request. A debugger or a login's callback takes one connection and
// is spent, so only a known web server and the project's own program qualify.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { FRAMEWORKS } from '../../frameworks/index.ts';
import { readSmall } from '../../system/files.ts';
import { isInside } from '../../system/paths.ts';
import type { Listener } from './listener.ts';

/** In the order in which they are likely to show the app. */
export const ROLES = ['front-end', 'web server', 'own program', 'catalogue'] as const;
export type Role = (typeof ROLES)[number];

const oneOf = (names: string) => new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`, 'i');

const programsOf = (role: Exclude<Role, 'own program'>) =>
  oneOf(FRAMEWORKS.flatMap(({ programs }) => programs?.[role] ?? []).join(' '));
const FRONT_ENDS = programsOf('front-end');
const WEB_SERVERS = programsOf('web server');
const CATALOGUES = programsOf('catalogue');
/** Servers that run as a general program, and are told by an argument. */
const SERVING_ARGUMENT = /^(?:runserver(?:_plus)?|phx\.server)$|spring-boot|quarkus/;

const RUNTIMES = oneOf('node nodejs bun deno python[\\d.]* ruby[\\d.]* java dotnet');
const FLAGS_WITH_VALUE = oneOf(
  '-r --require --import --loader --env-file --conditions -X -W -I -cp -classpath',
);
const INLINE_CODE = oneOf('-e --eval -p --print -c');
const INSTALLED = /(?:^|\/)(?:node_modules|site-packages|\.?venv|vendor)\//;
/** How a manifest declares a command, as in `shop = "shop.cli:main"`. */
const ENTRY_POINT = /([\w-]+)["']?\s*=\s*["']?[\w.]+:\w/g;
const NOT_A_SITE =
  /(?:^|[^a-z])(?:tests?|spec|e2e|o?auth|login|debug\w*|db|database|postgres\w*|mysqld?|mongod?|redis|mcp|lsp|chrom\w+|firefox|electron)(?:[^a-z]|$)/i;

/** The usual ports of debuggers, databases and reload sockets, which a server may also hold. */
const SIDE_PORTS = [
  ...[2345, 5005, 5678, 9003, 9222, 9229, 9230, 9231, 6499],
  ...[1433, 3306, 5432, 6379, 11211, 27017],
  ...[24678, 35729],
];
const DEBUG_PORT = /(?:inspect|debug|jdwp)\S*?[=: ](?:\S*[=:])?(\d{2,5})\b/g;
/** From here up the system hands out ports, which a server takes to talk to its own workers. */
const FIRST_EPHEMERAL_PORT = 32768;

/** What a listener's process is, if it is a web server. `top` bounds the project's own files. */
export function roleOf({ command, cwd }: Listener, top: string): Role | undefined {
  const program = programOf(command);
  if (program === undefined) return undefined;
  const name = nameOf(program);
  if (FRONT_ENDS.test(name)) return 'front-end';
  if (CATALOGUES.test(name)) return 'catalogue';
  if (WEB_SERVERS.test(name) || (/^php/.test(name) && command.includes('-S'))) return 'web server';
  const general = RUNTIMES.test(path.basename(command[0]!)) || name === 'beam.smp';
  if (general && command.some((word) => SERVING_ARGUMENT.test(word))) return 'web server';

  const file = path.resolve(cwd, program);
  if (NOT_A_SITE.test(path.basename(program)) || command.includes('--test')) return undefined;
  // `go run` builds into a folder of its own.
  if (/\/go-build[^/]*\//.test(file)) return 'own program';
  const named = general || program.includes('/');
  const exists = ['', '.js', '.py'].some((extension) => existsSync(file + extension));
  const own = named && exists && isInside(file, top) && !INSTALLED.test(path.relative(top, file));
  return own || isOwnCommand(name, cwd) ? 'own program' : undefined;
}

/** Whether an installed program is a command of the Python project in a folder. */
const isOwnCommand = (name: string, folder: string): boolean =>
  ['pyproject.toml', 'setup.cfg', 'setup.py'].some((file) =>
    readSmall(path.join(folder, file))
      .matchAll(ENTRY_POINT)
      .some(([, command]) => command === name),
  );

/** Of the listeners of one process, those that may serve its pages. */
export function pagePorts(listeners: Listener[]): Listener[] {
  const open = listeners.filter(({ port, command }) => {
    const debugged = [...command.join(' ').matchAll(DEBUG_PORT)].map((match) => Number(match[1]));
    return !SIDE_PORTS.includes(port) && !debugged.includes(port);
  });
  const chosen = open.filter(
    ({ port, command, parentCommand }) =>
      port < FIRST_EPHEMERAL_PORT ||
      [...command, ...parentCommand].join(' ').split(/\D+/).includes(String(port)),
  );
  return chosen.length > 0 ? chosen : open;
}

/** The script or module that a runtime was given, or else the executable. */
function programOf([executable, ...args]: string[]): string | undefined {
  if (executable === undefined || !RUNTIMES.test(path.basename(executable))) return executable;
  for (const [index, word] of args.entries()) {
    if (INLINE_CODE.test(word)) return undefined;
    const isValue = FLAGS_WITH_VALUE.test(args[index - 1] ?? '');
    if (!word.startsWith('-') && !isValue && word !== 'run') return word;
  }
  return undefined;
}

/** A script of an installed package goes by the package's name. */
function nameOf(program: string): string {
  const installed = /.*(?:node_modules|site-packages)\/(?:\.bin\/)?((?:@[^/]+\/)?[^/]+)/;
  // pnpm's launchers name the script as `.bin/../vite/bin/vite.js`.
  return (
    installed.exec(path.posix.normalize(program))?.[1] ?? path.basename(program).replace(/:$/, '')
  );
}
