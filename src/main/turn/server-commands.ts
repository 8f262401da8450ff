// What a shell command does to the project's servers.

/** Words that are only text to the shell, such as a commit's message. */
const QUOTED = /<<-?\s*(["']?)(\w+)\1[^]*?\n\s*\2\b|"(?:\\.|[^"\\])*"|'[^']*'|(?<=\s)#.*/g;
/** `kill -0` only asks, and `-HUP` reloads. */
const ENDS =
  /^(?:(?:sudo|xargs|npx|do|then)\s+(?:-\S+\s+)*)*(?:(?:p?kill(?:all|-port)?|taskkill)\b(?!\s+-(?:0|l|HUP)\b)|fuser\b.*\s-\w*k|(?:docker\S*|podman\S*|pm2|systemctl|brew|service|supervisorctl|make|just|\S*sail|ddev|npm|pnpm|yarn|bun)\s(?:.*[\s:])?(?:stop|down|kill)\b)/;
const STARTS =
  /^(?!(?:git|echo|printf|cd|ls|cat|grep|rm|curl|tail)\b).*(?:(?:^|[\s:])(?:dev|start|restart|serve|server|runserver|up|vite)(?=[\s:]|$)|\b(?:nohup|setsid)\b|&$)/;

/** Whether the last thing that a command does to a server is to end one, or to start one. */
export function lastServerAct(command: string): 'end' | 'start' | undefined {
  return command
    .replace(QUOTED, '""')
    .replace(/\d?>&\d|&>/g, ' ')
    .split(/&&|[;|()\n]|(?<=&)(?!&)/)
    .map((part) => part.trim())
    .map((part) => (ENDS.test(part) ? 'end' : STARTS.test(part) ? 'start' : undefined))
    .findLast(Boolean);
}
