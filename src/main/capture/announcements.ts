import { stripVTControlCharacters } from 'node:util';
import { SURENESS } from '../frameworks/framework.ts';
import { FRAMEWORKS } from '../frameworks/index.ts';
import { isLoopback } from './loopback.ts';
import { parseAddress } from './web/address.ts';

const MAX_LINE_LENGTH = 500;
const ADDRESS = /https?:\/\/(?:[\w.-]+|\[[\da-f:]+\]):\d{2,5}(?:\/[^\s"'<>()[\],]*)?/i;

/** The words right before a URL with which servers announce themselves, the surest first. */
const ANNOUNCEMENTS = SURENESS.map((sureness) =>
  FRAMEWORKS.flatMap(({ announcements }) => announcements?.[sureness] ?? []),
);

/** Servers that show no app (the first is React Native's Metro), and lines that only quote an announcement. */
const NOT_AN_APP =
  /^Starting dev server on $|\bwill\b|debug|inspect|devtools|\bmetro\b|vm service|\bapi\b|graphql|\bproxy|\berror|\bfail|\bnot?\b|console\.log|\bprint|\becho\b|^\s*(?:#|\/\/)/i;

export interface Announcement {
  url: string;
  /** The lower, the surer it is that this server shows an app rather than an API. */
  rank: number;
}

/** The loopback URL that a dev server announces in what `command` printed. Of several, the last. */
export function findAnnouncement(terminalOutput: string, command = ''): Announcement | undefined {
  let best: Announcement | undefined;
  const output = FRAMEWORKS.reduce(
    (text, { reword }) => reword?.(text, command) ?? text,
    terminalOutput,
  );
  for (const raw of output.split(/[\r\n]+/)) {
    if (raw.length > MAX_LINE_LENGTH || !raw.includes('://')) continue;
    const line = stripVTControlCharacters(raw);
    const match = ADDRESS.exec(line);
    if (!match || !URL.canParse(match[0])) continue;
    const lead = line.slice(0, match.index);
    const rank = ANNOUNCEMENTS.findIndex((all) => all.some((words) => words.test(lead)));
    if (rank < 0 || NOT_AN_APP.test(lead) || (best && rank > best.rank)) continue;
    const url = parseAddress(match[0].replace(/[.;]+$/, ''));
    if (url && isLoopback(url.hostname)) best = { rank, url: url.href };
  }
  return best;
}
