import { stripVTControlCharacters } from 'node:util';
import { isLoopback } from './loopback.ts';
import { parseAddress } from './web/address.ts';

const MAX_LINE_LENGTH = 500;
const ADDRESS = /https?:\/\/(?:[\w.-]+|\[[\da-f:]+\]):\d{2,5}(?:\/[^\s"'<>()[\],]*)?/i;

/** The words right before a URL with which servers announce themselves, the surest first. */
const ANNOUNCEMENTS = [
  // Vite, Next.js, Nuxt, Astro, Angular, Create React App, Storybook, serve; webpack
  /(?:^|[^\w\s]\s*|\s\s)(?:Local|Loopback):?\s+$/,
  // Expo
  /\bWeb(?: is waiting on|:)\s+$/,
  // Next.js before 13.5, Angular's older builder, python -m http.server
  /\bstarted server on \S+ url: $|\bopen your browser on $|^Serving HTTPS? on \S+ port \d+ \($/,
  // Parcel, Django, Flask, Rails, Hugo, Jekyll, Flutter, PHP
  /\b(?:running|listening|available|served|serving|started|ready|server)(?: \S+)? (?:at|on):?\s+$/i,
  /\bServer address: $|\bDevelopment Server \($/,
];

/** Servers that show no app (the first is React Native's Metro), and lines that only quote an announcement. */
const NOT_AN_APP =
  /^Starting dev server on $|\bwill\b|debug|inspect|devtools|\bmetro\b|vm service|\bapi\b|graphql|\bproxy|\berror|\bfail|\bnot?\b|console\.log|\bprint|\becho\b|^\s*(?:#|\/\/)/i;

/** Outside a terminal, Expo says only this, whether its app is for a phone or for the web. */
const EXPO_WAITING = /^Waiting on (?=http)/gm;
const EXPO_FOR_WEB =
  /\bexpo\b.{0,200} (?:--web|-w)\b|\b(?:npm|yarn|pnpm|bun)(?: run)? (?:\w+:)?web(?!\S)|^Web Bundl/m;

export interface Announcement {
  url: string;
  /** The lower, the surer it is that this server shows an app rather than an API. */
  rank: number;
}

/** The loopback URL that a dev server announces in what `command` printed. Of several, the last. */
export function findAnnouncement(terminalOutput: string, command = ''): Announcement | undefined {
  let best: Announcement | undefined;
  // Without a network, Create React App prints its address on a line of its own.
  let output = terminalOutput.replace(/ in the browser\.\s{1,20}(?=http)/g, '\nLocal: ');
  if (EXPO_FOR_WEB.test(`${command}\n${output}`)) output = output.replace(EXPO_WAITING, 'Web: ');
  for (const raw of output.split(/[\r\n]+/)) {
    if (raw.length > MAX_LINE_LENGTH || !raw.includes('://')) continue;
    const line = stripVTControlCharacters(raw);
    const match = ADDRESS.exec(line);
    if (!match || !URL.canParse(match[0])) continue;
    const lead = line.slice(0, match.index);
    const rank = ANNOUNCEMENTS.findIndex((words) => words.test(lead));
    if (rank < 0 || NOT_AN_APP.test(lead) || (best && rank > best.rank)) continue;
    const url = parseAddress(match[0].replace(/[.;]+$/, ''));
    if (url && isLoopback(url.hostname)) best = { rank, url: url.href };
  }
  return best;
}
